add_executable(wakeline_cli
  arguments.cpp bench.cpp check.cpp main.cpp new.cpp progress.cpp run.cpp studio.cpp study.cpp
  validate.cpp)
set_target_properties(wakeline_cli PROPERTIES
  OUTPUT_NAME wakeline RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
wakeline_cold(wakeline_cli)
target_compile_definitions(wakeline_cli PRIVATE WAKELINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wakeline_cli PRIVATE wakeline_studio wakeline_study wakeline_validation CLI11::CLI11)
