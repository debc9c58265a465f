wakeline_layer(io
  SOURCES canvas.cpp chart.cpp checkpoint_file.cpp color_scale.cpp digest.cpp field_csv.cpp figure.cpp
          isosurface.cpp scene_meshes.cpp vortices.cpp
          memory_state.cpp nested_velocity.cpp
          output_file.cpp page.cpp picture.cpp results_folder.cpp section_mask.cpp
          series_reader.cpp series_writer.cpp snapshot.cpp streamlines.cpp surface_map.cpp ticks.cpp
          tracers.cpp video.cpp vtk.cpp vtk_surface.cpp
  PUBLIC wakeline_core wakeline_grid wakeline_geometry
  PRIVATE Boost::headers HDF5::HDF5 PkgConfig::cairo PkgConfig::xxhash pugixml::pugixml)
