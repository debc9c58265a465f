wakeline_tests(studio SOURCES document_test.cpp frame_test.cpp)
