wakeline_layer(wind
  SOURCES coupling.cpp footprint_plan.cpp forcing.cpp hierarchy.cpp initial_state.cpp
          interface_plan.cpp mesh.cpp model.cpp resampling.cpp rotor_room.cpp row_sums.cpp sides.cpp
          solver.cpp streaks.cpp subdomain.cpp tables.cpp turbines.cpp
          cpu/cpu_backend.cpp step/projector.cpp
          turbine/crash_report.cpp turbine/deck.cpp turbine/farm.cpp turbine/induction.cpp
          turbine/lifting_line.cpp turbine/openfast.cpp turbine/openfast_rotor.cpp
          turbine/openfast_warnings.cpp turbine/power_curve.cpp turbine/prescribed_disk.cpp
          turbine/rings.cpp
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
  SOURCES wind.cpp case/air.cpp case/anchoring.cpp case/curves.cpp case/decks.cpp
          case/height_file.cpp case/layout.cpp case/nests.cpp
          case/records.cpp case/reference.cpp case/rotors.cpp case/site.cpp case/siting.cpp
          case/time_step.cpp case/turbine_keys.cpp case/wind_case.cpp case/wind_keys.cpp
          case/wind_mesh.cpp engine/format2.cpp engine/inflow_planes.cpp engine/means.cpp
          engine/slices.cpp engine/wind_channels.cpp engine/wind_checkpoint.cpp
          engine/wind_engine.cpp engine/wind_fields.cpp engine/wind_output.cpp
          engine/turbine_meshes.cpp engine/wind_scene.cpp engine/wind_summary.cpp
  PUBLIC wakeline_wind wakeline_run)
wakeline_cold(wakeline_wind_engine)
