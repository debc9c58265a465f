wakeline_layer(geometry
  SOURCES airfoil.cpp contour.cpp coordinate_table.cpp edge_tree.cpp limits.cpp
          merge.cpp moments.cpp naca.cpp polygon_check.cpp ring.cpp sector.cpp shape.cpp
          svg.cpp svg_figures.cpp svg_style.cpp svg_syntax.cpp sweep.cpp words.cpp
  PUBLIC wakeline_core
  PRIVATE pugixml::pugixml)
