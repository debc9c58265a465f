wakeline_layer(exec
  SOURCES buffer.cpp instruction_set.cpp threads.cpp wavefront.cpp
  PUBLIC wakeline_core xsimd
  PRIVATE OpenMP::OpenMP_CXX)
