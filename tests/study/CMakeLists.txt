wakeline_tests(study SOURCES extrapolation_test.cpp variations_test.cpp LINK wakeline_examples)
