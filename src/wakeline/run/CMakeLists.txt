wakeline_layer(run
  SOURCES channels.cpp checkpoint.cpp earlier_results.cpp engine.cpp fields.cpp frames.cpp
          history_charts.cpp logbook.cpp mean_checks.cpp report.cpp results.cpp run_case.cpp series_files.cpp summary.cpp
          lattice/audit.cpp lattice/averages.cpp lattice/control_volume.cpp lattice/lattice_checks.cpp
          lattice/divergence.cpp lattice/drive_change.cpp lattice/extremes.cpp lattice/growth.cpp
          lattice/field_output.cpp lattice/halts.cpp lattice/lattice_checkpoint.cpp
          lattice/lattice_engine.cpp lattice/lattice_recorder.cpp lattice/lattice_summary.cpp
          lattice/series_output.cpp
          wind/channels.cpp wind/inflow_planes.cpp wind/means.cpp wind/slices.cpp wind/volumes.cpp
          wind/wind_checkpoint.cpp wind/wind_engine.cpp wind/wind_recorder.cpp wind/wind_summary.cpp
          water/osc_listener.cpp water/water_engine.cpp water/water_recorder.cpp
  PUBLIC wakeline_case wakeline_output nlohmann_json::nlohmann_json
  PRIVATE Boost::headers)
wakeline_cold(wakeline_run)
target_compile_definitions(wakeline_run PRIVATE WAKELINE_VERSION="${PROJECT_VERSION}")

# The installed library exports Simulation and the errors, and nothing of the layers below.
add_library(wakeline_simulation OBJECT simulation.cpp)
target_link_libraries(wakeline_simulation PUBLIC wakeline_run)
add_library(wakeline SHARED)
add_library(wakeline::wakeline ALIAS wakeline)
target_link_libraries(wakeline PRIVATE wakeline_simulation)
