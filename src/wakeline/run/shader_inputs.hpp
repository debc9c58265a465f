#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "wakeline/grid/grid.hpp"

namespace wakeline {

/// What a viewer's GPU needs to finish a solver's own picture, by the names that its shader uses.
struct ShaderInputs {
  /// The solver lends the texels until it paints again. Each is 0xAARRGGBB, in rows from the
  /// bottom.
  struct Texture {
    std::string name;
    Cell2 size;
    std::span<const std::uint32_t> texels;
  };

  std::map<std::string, std::vector<float>> uniforms;
  std::vector<Texture> textures;
  /// These stay the same throughout a run, while `detail` does.
  std::vector<Texture> scenery;
  int detail = 0;
};

}  // namespace wakeline
