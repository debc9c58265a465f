wakeline_layer(wind
  SOURCES coupling.cpp footprint_plan.cpp forcing.cpp hierarchy.cpp initial_state.cpp
          interface_plan.cpp mesh.cpp model.cpp resampling.cpp rotor_room.cpp row_sums.cpp sides.cpp
          solver.cpp streaks.cpp subdomain.cpp tables.cpp turbines.cpp
          cpu/cpu_backend.cpp step/projector.cpp
          turbine/crash_report.cpp turbine/deck.cpp turbine/farm.cpp turbine/induction.cpp
          turbine/lifting_line.cpp turbine/openfast.cpp turbine/openfast_rotor.cpp
          turbine/openfast_warnings.cpp turbine/power_curve.cpp turbine/prescribed_disk.cpp
          turbine/output_table.cpp turbine/rings.cpp
  PUBLIC wakeline_exec wakeline_grid
  PRIVATE PkgConfig::xxhash)

wakeline_simd_sources(wakeline_wind cpu/plane_loops.cpp cpu/poisson_loops.cpp)
if(wakeline_with_cuda)
  target_sources(wakeline_wind PRIVATE device/on_cuda.cu)
  # This is the level for its host code alone, which only queues kernels.
  string(REPLACE -O3 -O1 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")
endif()
wakeline_uninlined_if_sanitized(wakeline_wind)

# Its cases, and what it publishes. The solver itself cannot include these layers.
wakeline_layer(wind_engine
  SOURCES wind.cpp case/air.cpp case/anchoring.cpp case/nests.cpp case/records.cpp
          case/reference.cpp case/time_step.cpp case/wind_case.cpp case/wind_keys.cpp
          case/wind_mesh.cpp case/yaw_schedules.cpp
  PUBLIC wakeline_wind wakeline_run)
add_subdirectory(case/site)
add_subdirectory(case/stream)
add_subdirectory(case/turbines)
add_subdirectory(engine)
add_subdirectory(inflow)
wakeline_cold(wakeline_wind_engine)
