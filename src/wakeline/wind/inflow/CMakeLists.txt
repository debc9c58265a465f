target_sources(wakeline_wind_engine PRIVATE
  gust_file.cpp gust_record.cpp inlet_filter.cpp patchwork.cpp precursor.cpp stream_inflow.cpp
  wind_profile.cpp)
