target_sources(wakeline_wind_engine PRIVATE raster.cpp site.cpp terrain_keys.cpp text_raster.cpp)
