wakeline_layer(geometry
  SOURCES airfoil.cpp bulk.cpp contour.cpp coordinate_table.cpp decimation.cpp
          edge_tree.cpp enclosure.cpp geos.cpp
          gltf_document.cpp limits.cpp mesh.cpp mesh_builder.cpp mesh_file.cpp mesh_gltf.cpp
          mesh_obj.cpp mesh_ply.cpp mesh_stl.cpp mesh_text.cpp moments.cpp naca.cpp overlay.cpp
          panels_along.cpp panels_over.cpp polygon_check.cpp ring.cpp sector.cpp shadow.cpp shape.cpp solid.cpp solid_facets.cpp
          solid_surface.cpp stroke.cpp svg.cpp svg_body.cpp svg_document.cpp svg_drawing.cpp
          svg_figures.cpp svg_page.cpp svg_paint.cpp svg_style.cpp svg_syntax.cpp
          triangle_tree.cpp
  PUBLIC wakeline_core
  PRIVATE Boost::headers nlohmann_json::nlohmann_json PkgConfig::assimp PkgConfig::geos
          pugixml::pugixml)
