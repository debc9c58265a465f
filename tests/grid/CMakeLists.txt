wakeline_tests(grid SOURCES grid_test.cpp slab_test.cpp)
