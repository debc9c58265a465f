target_sources(wakeline_wind_engine PRIVATE
  curves.cpp decks.cpp fleet.cpp layout.cpp rotors.cpp siting.cpp speed_curve.cpp survey.cpp
  turbine_file.cpp turbine_keys.cpp wtg_turbine.cpp yaml.cpp yaml_layout.cpp yaml_turbine.cpp)
target_link_libraries(wakeline_wind_engine PRIVATE PkgConfig::yaml pugixml::pugixml)
