wakeline_tests(geometry
  SOURCES airfoil_test.cpp measure_test.cpp outline_test.cpp shape_test.cpp svg_test.cpp)
target_link_libraries(geometry_tests PRIVATE PkgConfig::geos)
