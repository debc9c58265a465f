wakeline_tests(lattice SOURCES
  bodies_test.cpp edges_test.cpp fluid_test.cpp models.cpp plain_lattice.cpp probes_test.cpp
  reproducibility_test.cpp transcription_test.cpp)
