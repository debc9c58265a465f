#pragma once

#include "wakeline/wind/case/turbines/curves.hpp"

/// What a disk's `path` gives, in any of its formats. All throw InputError.
namespace wakeline::cases {

struct TurbineFile {
  struct Performance {
    TurbineCurves curves;
    double density = 1.225;  ///< of the air for which they hold
  };

  std::vector<Performance> tables;  ///< one or more
  std::optional<double> diameter, hub_height, generator_efficiency;

  /// The first of those that are nearest.
  const Performance& table_for(double density) const;
};

/// Of the kind that its extension names.
TurbineFile read_turbine_file(Node& path, InputReader& inputs, std::vector<std::string>& warnings);

/// From windIO's or FLORIS's mapping for a turbine.
TurbineFile yaml_turbine(const Node& turbine);
/// From WAsP's XML.
TurbineFile parse_wtg(std::string_view text, const std::string& file);

}  // namespace wakeline::cases
