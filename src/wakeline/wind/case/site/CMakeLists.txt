target_sources(wakeline_wind_engine PRIVATE height_file.cpp site.cpp terrain_keys.cpp)
