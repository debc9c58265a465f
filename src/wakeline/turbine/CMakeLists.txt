wakeline_layer(turbine
  SOURCES crash_report.cpp deck.cpp farm.cpp induction.cpp lifting_line.cpp openfast.cpp openfast_rotor.cpp
          openfast_warnings.cpp power_curve.cpp prescribed_disk.cpp rings.cpp
  PUBLIC wakeline_core
  PRIVATE PkgConfig::xxhash)
