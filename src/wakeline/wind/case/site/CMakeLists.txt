target_sources(wakeline_wind_engine PRIVATE
  common_plane.cpp coordinates.cpp file_kind.cpp gdal.cpp gdal_raster.cpp map.cpp raster.cpp
  roughness.cpp site.cpp terrain_keys.cpp text_raster.cpp)
