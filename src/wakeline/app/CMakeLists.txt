# The solvers are private, so nothing above this folder can include one.
wakeline_layer(app
  SOURCES simulation.cpp solvers.cpp starter.cpp steering.cpp
  PUBLIC wakeline_run
  PRIVATE wakeline_lattice_engine wakeline_water_engine wakeline_wind_engine)
wakeline_cold(wakeline_app)

wakeline_layer(study
  SOURCES study/annual_energy.cpp study/convergence.cpp study/convergence_charts.cpp
          study/convergence_report.cpp study/direction_sweep.cpp study/estimates.cpp
          study/extrapolation.cpp study/farm_run.cpp study/headlines.cpp study/measurements.cpp
          study/study.cpp study/sweep.cpp study/sweep_charts.cpp study/sweep_table.cpp
          study/varied_keys.cpp study/wind_rose.cpp
  PUBLIC wakeline_app Boost::headers)
wakeline_cold(wakeline_study)

# The installed library exports Simulation and the errors, and nothing of the layers below.
add_library(wakeline SHARED $<TARGET_OBJECTS:wakeline_app>)
add_library(wakeline::wakeline ALIAS wakeline)
target_link_libraries(wakeline PRIVATE wakeline_app)
