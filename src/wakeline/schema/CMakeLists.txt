wakeline_layer(schema
  SOURCES comments.cpp common_keys.cpp conform.cpp cuts.cpp domain.cpp faults.cpp folder.cpp inputs.cpp
          meshes.cpp names.cpp node.cpp overrides.cpp reference_page.cpp schema.cpp shapes.cpp
          time_table.cpp timing.cpp toml_text.cpp values.cpp wording.cpp
          table/column_table.cpp table/fields.cpp table/header.cpp table/heading.cpp
          picture_options.cpp table/number_style.cpp table/units.cpp table/unread_columns.cpp
  PUBLIC wakeline_geometry wakeline_grid
  PRIVATE tomlplusplus::tomlplusplus)
wakeline_cold(wakeline_schema)
