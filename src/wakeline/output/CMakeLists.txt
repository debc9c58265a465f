wakeline_layer(output
  SOURCES canvas.cpp color_scale.cpp field_csv.cpp figure.cpp output_file.cpp picture.cpp
          results_folder.cpp series_writer.cpp snapshot.cpp streamlines.cpp ticks.cpp tracers.cpp
          vtk.cpp
  PUBLIC wakeline_core wakeline_grid wakeline_geometry
  PRIVATE PkgConfig::cairo pugixml::pugixml)
