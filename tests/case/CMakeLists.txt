wakeline_tests(case
  SOURCES model_test.cpp motion_test.cpp physics_test.cpp surroundings_test.cpp text_test.cpp
          time_table_test.cpp)
set_target_properties(case_tests PROPERTIES UNITY_BUILD ON)
