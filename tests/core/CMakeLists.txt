wakeline_tests(core
  SOURCES error_test.cpp formula_test.cpp frequency_test.cpp statistics_test.cpp text_file_test.cpp
          vector_test.cpp)
