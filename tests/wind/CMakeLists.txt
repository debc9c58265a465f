wakeline_tests(wind SOURCES atmosphere_test.cpp case_test.cpp coupling_test.cpp flow_test.cpp
               nesting_test.cpp rotor_test.cpp site_test.cpp stream_test.cpp
               turbine_files_test.cpp yaw_test.cpp
               LINK host_launcher wakeline_app wakeline_wind_engine)
