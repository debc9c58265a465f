wakeline_layer(io
  SOURCES canvas.cpp chart.cpp checkpoint_file.cpp color_scale.cpp digest.cpp farm_map.cpp
          field_csv.cpp figure.cpp image_file.cpp isosurface.cpp lighting.cpp memory_state.cpp
          nested_velocity.cpp output_file.cpp page.cpp picture.cpp relief.cpp renderer.cpp
          results_folder.cpp rose_chart.cpp scene_meshes.cpp scene_picture.cpp section_mask.cpp
          series_reader.cpp series_writer.cpp shadow_map.cpp snapshot.cpp streaklines.cpp
          streamlines.cpp surface_map.cpp ticks.cpp tracers.cpp video.cpp vortices.cpp vtk.cpp
          vtk_surface.cpp wall_layer.cpp
  PUBLIC wakeline_core wakeline_grid wakeline_geometry
  PRIVATE Boost::headers HDF5::HDF5 PkgConfig::cairo PkgConfig::jpeg PkgConfig::png
          PkgConfig::xxhash pugixml::pugixml)
