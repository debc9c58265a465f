wakeline_tests(case
  SOURCES model_test.cpp motion_test.cpp numerics_test.cpp physics_test.cpp space_test.cpp
          surroundings_test.cpp text_test.cpp table_test.cpp time_table_test.cpp
  LINK wakeline_app wakeline_lattice_engine wakeline_wind_engine)
