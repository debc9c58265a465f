target_sources(wakeline_wind_engine PRIVATE
  duration.cpp inflow_file.cpp stream.cpp stream_box.cpp stream_ground.cpp stream_keys.cpp)
