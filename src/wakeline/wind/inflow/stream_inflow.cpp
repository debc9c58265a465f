#include "wakeline/wind/inflow/stream_inflow.hpp"

#include <numeric>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/wind/inflow/patchwork.hpp"

namespace wakeline::wind {
namespace {

/// The level whose wind sets the layer's wall stress, the lowest that resolves its eddies; and that
/// of a usual hub, whose wind carries the gusts in.
constexpr int resolved_level = 2, hub_level = 3;

/// Coarse cells near a wall put too much of their energy along the wind. In a nest, over some ten
/// heights of fetch, the deviation along x settles at this share of theirs. So a stream with nests
/// takes a stronger layer.
double settled_share(const Model& model) { return model.nests.empty() ? 1 : 0.88; }

/// Of the layer's gusts along x, what is fed in. Each level of nests adds small eddies to them on
/// the way to the first rotor.
double fed_share(const Model& model) {
  return std::array{1.0, 0.88, 0.8}[std::min(model.finest_level(), 2)];
}

/// Over the friction velocity. The gusts of a lowest level that is slower shrink with its wind.
constexpr double slowest_lowest_wind = 5;

/// The layer's means at any height in metres, still in units of its friction velocity.
class LayerMeans {
 public:
  LayerMeans(const BoundaryLayer& layer, double spacing) : layer_(layer) {
    for (int k = 0; k < layer.gusts.levels(); ++k)
      logarithms_.push_back(std::log(spacing * (layer.faces[k] + layer.faces[k + 1]) / 2));
  }

  double height(int level) const { return std::exp(logarithms_[level]); }
  /// As its cells have it.
  double wind(double at) const { return around(at).of(layer_.winds); }
  /// These two are as a mast would find them. Under the resolved levels they follow the log law.
  double true_wind(double at) const {
    const double resolved = std::max(at, height(resolved_level));
    return wind(resolved) + std::log(at / resolved) / karman;
  }
  double deviation(double at) const {
    return around(std::max(at, height(resolved_level))).of(layer_.deviations);
  }

 private:
  Interval around(double at) const { return Interval::around(std::log(at), logarithms_); }

  const BoundaryLayer& layer_;
  std::vector<double> logarithms_;
};

/// By the log law.
double roughness_under(double height, double wind, double friction_velocity) {
  return height * std::exp(-std::min(karman * wind / friction_velocity, 200.0));
}

double friction_velocity_in(const Stream& stream, const LayerMeans& layer, double share) {
  const WindProfile& given = stream.profile;
  if (stream.intensity)
    return *stream.intensity * given.speed / (share * layer.deviation(given.height));
  if (!given.roughness) return given.friction_velocity();
  const double wall = layer.height(resolved_level);
  return given.speed / (std::log(wall / *given.roughness) / karman + layer.true_wind(given.height) -
                        layer.wind(wall));
}

/// The pressure gradient that balances the ground's drag, and the part of the stress's divergence
/// that the gusts do not bring.
Profile drive_of(const BoundaryLayer& layer, double spacing, double friction_velocity) {
  const std::vector<double>&faces = layer.faces, &lost = layer.lost_stresses;
  const double unit = squared(friction_velocity) / spacing;
  Profile drive;
  for (std::size_t k = 0; k + 1 < faces.size(); ++k) {
    drive.add(spacing * (faces[k] + faces[k + 1]) / 2,
              unit * (1 / faces.back() + (lost[k + 1] - lost[k]) / (faces[k + 1] - faces[k])));
  }
  drive.add(spacing * faces.back(), 0);
  return drive;
}

/// Adds the mean to the gusts along x. Those lose their own mean over the inlet, since a change in
/// the whole flux would reach every turbine at once.
void add_mean_wind(std::span<const double> winds, const Mesh& mesh, std::vector<double>& plane) {
  double flux = 0;
  for (std::size_t n = 0; n < plane.size(); ++n)
    flux += plane[n] * mesh.tier(int(n % winds.size())).thickness;
  const double surge = flux / (mesh.top() * mesh.grid().cells[y]);
  for (std::size_t n = 0; n < plane.size(); ++n) plane[n] += winds[n % winds.size()] - surge;
}

/// The layer's gusts on an inlet, in m/s.
class LayerGusts {
 public:
  LayerGusts(BoundaryLayer layer, const Model& model, double friction_velocity, double carrier)
      : layer_(std::move(layer)),
        patchwork_(layer_.gusts, model.mesh.grid().cells[y], model.seed),
        planes_a_second_(carrier / model.mesh.grid().spacing /
                         (layer_.winds[hub_level] * layer_.interval)) {
    const MeshView mesh = model.mesh.view();
    const double depth = layer_.faces.back();
    for (int c = 0; c < 3; ++c) {
      const double gain = friction_velocity * (c == x ? fed_share(model) : 1);
      std::vector<double> own(layer_.gusts.levels());
      for (int k = 0; k < layer_.gusts.levels(); ++k)
        own[k] = c == z ? layer_.faces[k] : (layer_.faces[k] + layer_.faces[k + 1]) / 2;
      for (int k = 0; k < mesh.grid.cells[z]; ++k) {
        const double height = mesh.level(c, k) / mesh.grid.spacing;
        // A domain over high ground is deeper than the layer, and calm above it.
        const double fade = clamped(1 - 4 * (height / depth - 1), 0, 1);
        levels_[c].push_back({Interval::around(height, own), fade * gain});
      }
    }
  }

  std::vector<double> plane(double time, int component) const {
    const std::vector<double> own = patchwork_.plane(time * planes_a_second_, component);
    std::vector<double> values;
    for (std::size_t first = 0; first < own.size(); first += layer_.gusts.levels()) {
      for (const Share& level : levels_[component])
        values.push_back(level.gain * level.between.of(&own[first]));
    }
    return values;
  }

 private:
  struct Share {
    Interval between;
    double gain;
  };

  BoundaryLayer layer_;
  Patchwork patchwork_;
  double planes_a_second_;
  std::array<std::vector<Share>, 3> levels_;
};

template <class Gusts>
InflowSource inflow_of(std::shared_ptr<const Gusts> gusts, double gain, std::vector<double> winds,
                       const Mesh& mesh) {
  return [gusts = std::move(gusts), gain, winds = std::move(winds),
          flat = Mesh(mesh.grid(), mesh.faces(), mesh.top())](double time) {
    InflowPlane plane;
    for (int c = 0; c < 3; ++c) {
      plane.fields[c] = gusts->plane(time, c);
      for (double& value : plane.fields[c]) value *= gain;
    }
    add_mean_wind(winds, flat, plane.fields[x]);
    return plane;
  };
}

template <class Function>
std::vector<double> on_levels(const Mesh& mesh, const Function& of_height) {
  std::vector<double> values(mesh.grid().cells[z]);
  for (int k = 0; k < std::ssize(values); ++k) values[k] = of_height(mesh.tier(k).center);
  return values;
}

}  // namespace

double Stream::friction_velocity() const {
  return intensity ? *intensity * profile.speed / BoundaryLayer::usual_deviation
                   : profile.friction_velocity();
}

double Stream::deviation() const {
  if (gusts == Gusts::of_file) return file_gain * file->deviation;
  return gusts == Gusts::none ? 0 : BoundaryLayer::usual_deviation * friction_velocity();
}

double Stream::roughness_in(const Model& model) const {
  const double height = model.mesh.tier(model.wall_level()).center;
  return roughness_under(height, profile.at(height), friction_velocity());
}

InflowSource inflow_from_layer(const Stream& stream, BoundaryLayer layer, Model& model) {
  const Mesh& mesh = model.mesh;
  const LayerMeans means(layer, mesh.grid().spacing);
  const double friction = friction_velocity_in(stream, means, settled_share(model));
  // The uniform wind that takes the layer to this stream.
  const double shift = stream.profile.speed - friction * means.true_wind(stream.profile.height);

  LayerUpkeep upkeep{drive_of(layer, mesh.grid().spacing, friction)};
  if (stream.is_stated) {
    upkeep.excess_wind = Profile();
    // The lowest level stays as much too slow as the wall's stress makes it.
    for (int k = 1; k < mesh.grid().cells[z]; ++k) {
      const double height = mesh.tier(k).center;
      upkeep.excess_wind->add(height,
                              stream.profile.at(height) - shift - friction * means.wind(height));
    }
  }
  const auto wind_with = [&](double own, double height) {
    return shift + friction * own + (upkeep.excess_wind ? upkeep.excess_wind->at(height) : 0);
  };

  // Behind an inlet the drag goes as the square of the lowest wind, so gusts add to its mean. A
  // nest's lowest gusts are too weak for that to count.
  const double lowest = std::max(wind_with(layer.winds[0], 0) / friction, slowest_lowest_wind);
  const double gustiness = 1 + layer.ground_variance / squared(lowest);
  for (int level = 0; level <= model.finest_level() && !mesh.has_roughness_map(); ++level) {
    const double wall = model.refined_meshes[level].tier(model.wall_level()).center;
    upkeep.roughnesses.push_back(roughness_under(wall, wind_with(means.true_wind(wall), wall),
                                                 friction / std::sqrt(level == 0 ? gustiness : 1)));
    model.boundaries[Side{z, false}.number()].roughness = upkeep.roughnesses.front();
  }

  const std::vector<double> winds =
      on_levels(mesh, [&](double height) { return wind_with(means.wind(height), height); });
  const double carrier = shift + friction * layer.winds[hub_level];
  model.upkeep = std::move(upkeep);
  return inflow_of(std::make_shared<const LayerGusts>(std::move(layer), model, friction, carrier),
                   1, winds, mesh);
}

InflowSource inflow_from_file(const Stream& stream, const Mesh& mesh) {
  return inflow_of(stream.file, stream.file_gain,
                   on_levels(mesh, [&](double height) { return stream.profile.at(height); }), mesh);
}

}  // namespace wakeline::wind
