wakeline_tests(exec SOURCES fixed_point_test.cpp machine_test.cpp threads_test.cpp wavefront_test.cpp)
