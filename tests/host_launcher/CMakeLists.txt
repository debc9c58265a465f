# Tuning the GPU's kernels for the host would take longer than the tests that run them.
add_library(host_launcher STATIC host_device.cpp lattice.cpp water.cpp wind.cpp)
target_compile_options(host_launcher PRIVATE -O1 ${wakeline_seldom_run})
target_include_directories(host_launcher PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(host_launcher PUBLIC wakeline_lattice wakeline_water wakeline_wind)
wakeline_uninlined_if_sanitized(host_launcher)
