wakeline_layer(study
  SOURCES convergence.cpp convergence_report.cpp estimates.cpp extrapolation.cpp headlines.cpp
          measurements.cpp
          study.cpp sweep.cpp sweep_table.cpp varied_keys.cpp
  PUBLIC wakeline_run Boost::headers)
wakeline_cold(wakeline_study)
