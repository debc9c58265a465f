wakeline_tests(io
  SOURCES checkpoint_file_test.cpp paths_test.cpp picture_test.cpp results_folder_test.cpp
          scene_test.cpp snapshot_test.cpp writers_test.cpp
  LINK HDF5::HDF5 PkgConfig::cairo)
