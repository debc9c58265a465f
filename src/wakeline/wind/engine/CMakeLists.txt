target_sources(wakeline_wind_engine PRIVATE
  farm_results.cpp format2.cpp inflow_planes.cpp means.cpp slices.cpp turbine_meshes.cpp
  unwaked.cpp wind_channels.cpp wind_checkpoint.cpp wind_engine.cpp wind_fields.cpp wind_output.cpp
  wind_scene.cpp wind_summary.cpp)
