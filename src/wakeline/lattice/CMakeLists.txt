wakeline_layer(lattice
  SOURCES drive.cpp flow_scan.cpp initial_state.cpp model.cpp solver.cpp subdomain.cpp
          cpu/cpu_backend.cpp device/on_host.cpp
          setup/accelerations.cpp setup/body_links.cpp setup/edge_links.cpp setup/obstacles.cpp
          setup/plan.cpp setup/probe_site.cpp setup/solid_mask.cpp
  PUBLIC wakeline_exec wakeline_grid wakeline_geometry
  PRIVATE PkgConfig::xxhash)

wakeline_simd_sources(wakeline_lattice cpu/row_kernels.cpp)
if(wakeline_with_cuda)
  target_sources(wakeline_lattice PRIVATE device/on_cuda.cu)
endif()
