#pragma once

#include <filesystem>

#include "wakeline/io/surface_map.hpp"

namespace wakeline {

/// As VTK's PolyData, with its triangles or its lines, and its values at the points.
void write_vtk_surface(const std::filesystem::path& path, const SurfaceMap& map);

}  // namespace wakeline
