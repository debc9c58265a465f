target_sources(wakeline_wind_engine PRIVATE
  curves.cpp decks.cpp layout.cpp rotors.cpp siting.cpp survey.cpp turbine_keys.cpp)
target_link_libraries(wakeline_wind_engine PRIVATE PkgConfig::yaml pugixml::pugixml)
