wakeline_layer(geometry
  SOURCES edge_tree.cpp ellipse.cpp polygon.cpp ring.cpp shape.cpp
  PUBLIC wakeline_core)
