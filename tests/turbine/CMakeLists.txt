wakeline_tests(turbine SOURCES rotor_test.cpp)
