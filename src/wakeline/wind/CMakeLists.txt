wakeline_layer(wind
  SOURCES coupling.cpp drive.cpp footprint_plan.cpp initial_state.cpp mesh.cpp model.cpp
          row_sums.cpp sides.cpp solver.cpp subdomain.cpp tables.cpp turbines.cpp
          cpu/cpu_backend.cpp device/on_host.cpp step/projector.cpp
  PUBLIC wakeline_exec wakeline_grid wakeline_turbine
  PRIVATE PkgConfig::xxhash)

wakeline_simd_sources(wakeline_wind cpu/plane_loops.cpp cpu/poisson_loops.cpp)
if(wakeline_with_cuda)
  target_sources(wakeline_wind PRIVATE device/on_cuda.cu)
endif()

# With the sanitizers' checks in them, the fully inlined kernels take too long to compile.
if(WAKELINE_SANITIZE)
  list(TRANSFORM wakeline_instruction_sets PREPEND wakeline_wind_ OUTPUT_VARIABLE loops)
  foreach(target wakeline_wind ${loops})
    target_compile_options(${target} PRIVATE -O1 -fno-inline -Dalways_inline= -Dflatten=
                                             -Wno-uninitialized)
  endforeach()
endif()
