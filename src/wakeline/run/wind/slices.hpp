#pragma once

#include "wakeline/run/wind/wind_engine.hpp"

namespace wakeline {

/// From above, at the first turbine's hub height over the ground; or from the side, through that
/// hub. With no turbine, both go through the middle.
enum class Viewpoint { above, side };

/// The one that shows the case best.
Viewpoint main_viewpoint(const wind::Model& model);

/// `quantity` is one of output.pictures. Every rank must call it; only the root has a `path`.
void draw_slice(const WindEngine& engine, Viewpoint viewpoint, const std::string& quantity,
                const std::optional<std::filesystem::path>& path);

}  // namespace wakeline
