wakeline_layer(run
  SOURCES averages.cpp case.cpp checkpoint.cpp continuation.cpp earlier_results.cpp engine.cpp
          farm_report.cpp field_files.cpp film.cpp format2.cpp frames.cpp gallery.cpp
          history_charts.cpp illustrator.cpp logbook.cpp mean_charts.cpp mean_checks.cpp
          mean_tables.cpp recorder.cpp report.cpp results.cpp run_case.cpp series_files.cpp
          solver_kind.cpp summary.cpp tracer_keeper.cpp variations.cpp window_sums.cpp
  PUBLIC wakeline_io wakeline_schema nlohmann_json::nlohmann_json)
wakeline_cold(wakeline_run)
target_compile_definitions(wakeline_run PRIVATE WAKELINE_VERSION="${PROJECT_VERSION}")
