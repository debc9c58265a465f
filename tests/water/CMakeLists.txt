wakeline_tests(water SOURCES case_test.cpp flow_test.cpp input_test.cpp obstacle_test.cpp
                             picture_test.cpp pressure_test.cpp ripple_test.cpp tracker_test.cpp
               LINK wakeline_app wakeline_water_engine)
