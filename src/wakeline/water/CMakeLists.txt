wakeline_layer(water
  SOURCES blobs.cpp event_queue.cpp mask.cpp model.cpp optical_flow.cpp ripple_sources.cpp rower.cpp
          scheme.cpp solver.cpp stirring.cpp
          cpu/cpu_backend.cpp picture/bed.cpp picture/decks.cpp picture/optics.cpp picture/rods.cpp
          picture/shading.cpp picture/swell.cpp picture/textures.cpp
  PUBLIC wakeline_exec wakeline_grid wakeline_geometry
  PRIVATE PkgConfig::xxhash)

wakeline_simd_sources(wakeline_water cpu/flow_loops.cpp cpu/picture_loops.cpp cpu/stirring_loops.cpp)
if(wakeline_with_cuda)
  target_sources(wakeline_water PRIVATE device/on_cuda.cu)
  # This is the level for its host code alone, which only queues kernels.
  string(REPLACE -O3 -O1 CMAKE_CUDA_FLAGS_RELEASE "${CMAKE_CUDA_FLAGS_RELEASE}")
endif()
wakeline_uninlined_if_sanitized(wakeline_water)

# Its cases, and what it publishes. The solver itself cannot include these layers.
wakeline_layer(water_engine
  SOURCES water.cpp case/look.cpp case/recording.cpp case/reference.cpp case/water_case.cpp
          case/water_keys.cpp engine/format2.cpp engine/osc.cpp engine/osc_inbox.cpp
          engine/osc_input.cpp engine/osc_listener.cpp engine/shader_inputs.cpp engine/tuio.cpp
          engine/water_engine.cpp engine/water_fields.cpp
  PUBLIC wakeline_water wakeline_run
  PRIVATE Boost::headers)
wakeline_cold(wakeline_water_engine)
