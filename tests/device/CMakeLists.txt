# A program of its own, as `make bundle` takes it to GPU nodes.
wakeline_tests(device SOURCES parity_test.cpp device_launcher_test.cpp device_loss_test.cpp
               device_traffic_test.cpp fitness_test.cpp refined_parity_test.cpp
               water_parity_test.cpp wind_parity_test.cpp
               ../lattice/models.cpp
               LINK host_launcher wakeline_lattice_engine wakeline_water_engine wakeline_wind_engine wakeline_examples)
