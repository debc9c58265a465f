wakeline_layer(lattice
  SOURCES accumulator_reader.cpp composite.cpp control_volume.cpp controls.cpp disturbance.cpp
          flow_scan.cpp hierarchy.cpp hydrostatics.cpp model.cpp patch_model.cpp solver.cpp subdomain.cpp
          cpu/body_mover.cpp cpu/cpu_backend.cpp cpu/facet_raster.cpp cpu/window_search.cpp
          device/row_cache.cpp
          gauges/point_gauge.cpp gauges/wall_fits.cpp gauges/wall_gauge.cpp
          setup/accelerations.cpp setup/body_links.cpp setup/facet_store.cpp
          setup/interfaces.cpp setup/neighbourhood.cpp
          setup/least_squares.cpp setup/moving_bodies.cpp setup/obstacles.cpp
          setup/plan.cpp setup/probe_site.cpp setup/regions.cpp setup/side_links.cpp
          setup/solid_mask.cpp setup/wetted_surface.cpp
          setup/voxel_raster.cpp setup/voxel_regions.cpp setup/voxels.cpp
          start/initial_state.cpp start/poisson.cpp start/projection.cpp start/quiet_start.cpp
          tables/motion_tables.cpp tables/side_tables.cpp tables/surface_tables.cpp
  PUBLIC wakeline_exec wakeline_grid wakeline_geometry
  PRIVATE PkgConfig::xxhash)

wakeline_simd_sources(wakeline_lattice cpu/row_kernels.cpp)
if(wakeline_with_cuda)
  target_sources(wakeline_lattice PRIVATE device/on_cuda.cu)
endif()

# Its cases, and what it publishes. The solver itself cannot include these layers.
wakeline_layer(lattice_engine
  SOURCES lattice.cpp case/actuation.cpp case/advice.cpp case/clearance.cpp case/boundaries.cpp
          case/drag_axis.cpp case/duct.cpp case/facts.cpp case/inertia.cpp case/lattice_case.cpp
          case/lattice_keys.cpp case/lattice_speed.cpp case/motions.cpp case/numerics.cpp
          case/paths.cpp case/placement.cpp case/records.cpp case/reference.cpp case/refinement.cpp
          case/stream.cpp case/resolution.cpp case/sampling.cpp
          case/scales.cpp case/solids.cpp case/sound.cpp case/speeds.cpp case/springs.cpp
          case/travel.cpp case/upkeep.cpp case/validity.cpp case/variations.cpp
          engine/audit.cpp engine/divergence.cpp engine/drive_change.cpp
          engine/extremes.cpp engine/format2.cpp engine/growth.cpp engine/halts.cpp
          engine/lattice_channels.cpp engine/lattice_checkpoint.cpp engine/lattice_checks.cpp
          engine/lattice_controls.cpp engine/lattice_engine.cpp engine/lattice_fields.cpp
          engine/lattice_summary.cpp engine/lattice_views.cpp engine/sections.cpp
          engine/lattice_scene.cpp engine/stored_vectors.cpp
          engine/lattice_means.cpp engine/mean_fields.cpp engine/stored_fields.cpp
          engine/surface_terms.cpp
  PUBLIC wakeline_lattice wakeline_run)
wakeline_cold(wakeline_lattice_engine)
