wakeline_layer(run
  SOURCES averages.cpp checkpoint.cpp divergence.cpp drive_change.cpp engine.cpp field_output.cpp
          halts.cpp results.cpp run_case.cpp series_output.cpp summary.cpp
  PUBLIC wakeline_case wakeline_output
  PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(wakeline_run PRIVATE WAKELINE_VERSION="${PROJECT_VERSION}")

# The installed library exports Simulation and the errors, and nothing of the layers below.
add_library(wakeline SHARED simulation.cpp)
add_library(wakeline::wakeline ALIAS wakeline)
target_link_libraries(wakeline PRIVATE wakeline_run)
