wakeline_tests(geometry
  SOURCES airfoil_test.cpp bulk_test.cpp measure_test.cpp mesh_reader_test.cpp mesh_test.cpp outline_test.cpp panels_test.cpp
          shape_test.cpp solid_test.cpp svg_test.cpp
  LINK wakeline_schema)
target_link_libraries(geometry_tests PRIVATE PkgConfig::geos)
