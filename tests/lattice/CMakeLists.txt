wakeline_tests(lattice SOURCES
  actuation_test.cpp bodies_in_space_test.cpp bodies_test.cpp central_moments_test.cpp
  collisions_in_space_test.cpp fluid_test.cpp models.cpp moving_in_space_test.cpp moving_test.cpp
  plain_lattice.cpp probes_test.cpp reproducibility_test.cpp sides_in_space_test.cpp sides_test.cpp
  springs_test.cpp transcription_test.cpp voxels_test.cpp walls_test.cpp)
