#pragma once

#include "wakeline/wind/inflow/inlet_filter.hpp"
#include "wakeline/wind/inflow/precursor.hpp"
#include "wakeline/wind/sides.hpp"

namespace wakeline::wind {

/// The wind that a [stream] asks for.
struct Stream {
  enum class Gusts { none, of_boundary_layer, of_file };

  Gusts gusts = Gusts::none;
  /// Unless it `is_stated`, this is the log law that the boundary layer will come near.
  WindProfile profile;
  bool is_stated = true;
  std::optional<double> intensity;  ///< at the profile's height

  std::shared_ptr<const InletGusts> file;
  double file_gain = 1;
  double last_time = INFINITY;  ///< of a file that does not repeat

  /// These are as far as they are known before the boundary layer has been grown.
  double friction_velocity() const;
  double deviation() const;
  double roughness_in(const Model& model) const;
};

/// Scales the `layer`, which the result keeps, to the stream. The model gains the roughness and
/// the forces that sustain it along the domain.
InflowSource inflow_from_layer(const Stream& stream, BoundaryLayer layer, Model& model);

InflowSource inflow_from_file(const Stream& stream, const Mesh& mesh);

}  // namespace wakeline::wind
