wakeline_tests(core
  SOURCES archive_test.cpp error_test.cpp formula_test.cpp frequency_test.cpp spline_test.cpp
          statistics_test.cpp text_file_test.cpp time_average_test.cpp vector_test.cpp)
