wakeline_tests(run
  SOURCES checkpoint_clock_test.cpp engine_test.cpp format2_test.cpp means_test.cpp
          moving_test.cpp ranks_test.cpp
          refinement_test.cpp regression_test.cpp simulation_test.cpp steering_test.cpp
          stream_test.cpp
  LINK host_launcher wakeline wakeline_examples wakeline_lattice_engine)
