wakeline_layer(turbine
  SOURCES deck.cpp farm.cpp lifting_line.cpp openfast.cpp openfast_rotor.cpp prescribed_disk.cpp
          rings.cpp
  PUBLIC wakeline_core
  PRIVATE PkgConfig::xxhash)
