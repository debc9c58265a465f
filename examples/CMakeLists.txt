wakeline_layer(examples SOURCES examples.cpp PUBLIC wakeline_case)

file(GLOB cases CONFIGURE_DEPENDS *.toml)
wakeline_embed_cases(wakeline_examples examples ${cases})
