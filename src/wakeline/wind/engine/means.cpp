#include "wakeline/wind/engine/means.hpp"

#include "wakeline/run/mean_tables.hpp"
#include "wakeline/run/window_sums.hpp"
#include "wakeline/wind/engine/unwaked.hpp"
#include "wakeline/wind/forcing.hpp"
#include "wakeline/wind/kernels/statistics.hpp"

namespace wakeline {
namespace {

using Term = wind::ProfileTerm;

/// The nearest of ±x and ±y to the wind, however the turbine is yawed.
Vec3 wake_direction(const turbine::Turbine& turbine, const wind::Model& model) {
  const Vec3 wind = wind_direction_at(turbine, model);
  if (std::abs(wind.x()) >= std::abs(wind.y())) return {std::copysign(1, wind.x()), 0, 0};
  return {0, std::copysign(1, wind.y()), 0};
}

/// Nearer, if the domain ends first.
Vec3 mast_of(const turbine::Turbine& turbine, const wind::Model& model) {
  const auto ground = [&](Vec2 at) { return model.ground_at(at); };
  for (int quarters = 8; quarters > 0; --quarters) {
    const Vec3 mast = turbine::along_ground(
        turbine.hub, -quarters / 4.0 * turbine.diameter * wind_direction_at(turbine, model),
        ground);
    if (model.contains(mast, 0)) return mast;
  }
  return turbine.hub;
}

/// Of TakeProfile's terms over a patch, as [level][term]. Its nests give the fluxes where they lie,
/// since its own closure knows nothing of their eddies.
std::vector<double> level_sums(const wind::Solver& solver, int patch) {
  const wind::Subdomain& subdomain = solver.subdomain(patch);
  std::vector<int> nests;
  std::vector blocks{solver.model().mesh_of(patch).cells()};
  for (int n = 0; const wind::Nest& nest : solver.model().nests) {
    ++n;
    if (nest.patch.parent != patch) continue;
    nests.push_back(n);
    blocks.push_back(nest.patch.in_parent);
  }
  const std::vector<wind::RowSums> rows =
      subdomain.backend().profiles(wind::forcing_at(subdomain, solver.time()), blocks);
  std::vector<double> sums = rows.front().by_level(subdomain.ranks());
  for (std::size_t n = 0; n < nests.size(); ++n) {
    const Block& block = blocks[n + 1];
    const std::vector<double> covered = rows[n + 1].by_level(subdomain.ranks()),
                              fine = level_sums(solver, nests[n]);
    for (int k = 0; k < block.size(wind::z); ++k) {
      for (int term = Term::uw; term < Term::count; ++term) {
        sums[(block.low[wind::z] + k) * Term::count + term] +=
            fine[2 * k * Term::count + term] / 4 - covered[k * Term::count + term];
      }
    }
  }
  return sums;
}

}  // namespace

FlowMeans::FlowMeans(const wind::Solver& solver, const Case& definition)
    : solver_(solver), options_(definition.as<WindCase>()), lines_(definition.output.lines) {
  for (int n = 0; n < std::ssize(solver.model().turbines) && solver.execution().ranks.is_root();
       ++n) {
    wake_directions_.push_back(wake_direction(solver.model().turbines[n], solver.model()));
    for (const double distance : options_.wake_distances) place_wake_points(n, distance);
    masts_.push_back(mast_of(solver.model().turbines[n], solver.model()));
  }
  clear();
}

void FlowMeans::place_wake_points(int number, double distance) {
  constexpr int half = 30;
  constexpr double points_a_diameter = 20;
  const wind::Model& model = solver_.model();
  const turbine::Turbine& turbine = model.turbines[number];
  const Vec3 up{0, 0, 1}, along = wake_directions_[number], left = cross3(up, along);
  const auto ground = [&](const Vec3& at) { return model.ground_at(in_plane(at)); };
  for (const int axis : {wind::y, wind::z}) {
    for (int n = -half; n <= half; ++n) {
      Vec3 offset{distance, 0, 0};
      offset[axis] = n / points_a_diameter;
      Vec3 at =
          turbine.hub + turbine.diameter * (distance * along + offset.y() * left + offset.z() * up);
      at[wind::z] += ground(at) - ground(turbine.hub);
      if (!model.contains(at, 0) || (axis == wind::z && n == 0)) continue;
      wake_points_.push_back({number, offset});
      wake_positions_.push_back(at);
    }
  }
}

void FlowMeans::clear() {
  samples_ = 0;
  profile_sums_.assign(
      options_.profiles ? solver_.model().mesh.grid().cells[wind::z] * Term::count : 0, 0);
  wake_speeds_.assign(wake_points_.size(), {});
  mast_speeds_.assign(masts_.size(), {});
  line_sums_.clear();
}

void FlowMeans::persist(Archive& archive) {
  archive({{"from", from},
           {"samples", samples_},
           {"profile_sums", profile_sums_},
           {"wake_speeds", wake_speeds_},
           {"mast_speeds", mast_speeds_},
           {"line_sums", line_sums_}});
  // Only the root has points, and only statistics of the same points can go on.
  if (wake_speeds_.size() != wake_points_.size()) wake_speeds_.assign(wake_points_.size(), {});
  mast_speeds_.resize(masts_.size());
}

std::optional<double> FlowMeans::turbulence_intensity(int turbine) const {
  if (turbine >= std::ssize(mast_speeds_)) return std::nullopt;
  const Statistics& speed = mast_speeds_[turbine];
  if (speed.count() < 2 || speed.mean() == 0) return std::nullopt;
  return speed.standard_deviation() / speed.mean();
}

void FlowMeans::add_sample() {
  ++samples_;
  if (solver_.model().keeps_mean_fields) {
    for (const auto& patch : solver_.flow().patches()) patch.backend().accumulate(samples_);
  }
  if (options_.profiles) add_profile();
  if (!solver_.model().turbines.empty()) add_wakes();
  if (!lines_.empty()) add_lines();
}

void FlowMeans::add_lines() {
  std::vector<double> terms;
  const bool is_root = solver_.execution().ranks.is_root();
  const wind::Model& model = solver_.model();
  std::vector<Vec3> points = is_root ? points_of(lines_) : std::vector<Vec3>();
  // A stream's z = 0 is the program's own choice, so its lines follow the ground.
  for (Vec3& point : points)
    point[wind::z] += options_.stream ? model.ground_at(in_plane(point)) : 0;
  const std::vector<wind::Readings::Point> flow = solver_.flow_at(points);
  for (std::size_t n = 0; n < points.size(); ++n) {
    const bool is_buried = !model.contains(points[n], 1e-6 * model.mesh.grid().spacing);
    LineTerms::append(terms, flow[n].velocity, flow[n].pressure, is_buried);
  }
  add_terms(terms, line_sums_);
}

void FlowMeans::add_profile() {
  const auto columns = double(solver_.model().mesh.cells().layer(wind::z, 0).count());
  std::vector<double> means = level_sums(solver_, 0);
  for (double& mean : means) mean /= columns;
  for (std::size_t level = 0; level < means.size(); level += Term::count) {
    for (int n = 0; n <= Term::t; ++n) means[level + Term::uu + n] -= squared(means[level + n]);
  }
  for (std::size_t n = 0; n < means.size(); ++n) profile_sums_[n] += means[n];
}

void FlowMeans::add_wakes() {
  const auto velocity =
      solver_.flow().sample(std::array{wind::Field::u, wind::Field::v}, wake_positions_);
  for (std::size_t n = 0; n < wake_points_.size(); ++n) {
    const Vec3 along = wake_directions_[wake_points_[n].turbine];
    wake_speeds_[n].add(along.x() * velocity[0][n] + along.y() * velocity[1][n]);
  }
  const auto ahead = solver_.flow().sample(std::array{wind::Field::u, wind::Field::v}, masts_);
  for (std::size_t n = 0; n < masts_.size(); ++n) {
    mast_speeds_[n].add(std::hypot(ahead[0][n], ahead[1][n]));
  }
}

std::vector<NumberTable> FlowMeans::tables() const {
  if (samples_ == 0) return {};
  std::vector<NumberTable> all{profiles()};
  for (int n = 0; n < std::ssize(solver_.model().turbines); ++n) all.push_back(wake_lines(n));
  if (!line_sums_.empty())
    std::ranges::move(tables_of(lines_, line_sums_, 3), std::back_inserter(all));
  return all;
}

NumberTable FlowMeans::profiles() const {
  NumberTable table{"profiles",
                    {"z", "z_face", "ux", "uy", "uz", "temperature", "variance_ux", "variance_uy",
                     "variance_uz", "variance_temperature", "resolved_flux_ux", "resolved_flux_uy",
                     "resolved_flux_temperature", "flux_ux", "flux_uy", "flux_temperature"}};
  const wind::Model& model = solver_.model();
  for (int k = 0; k < std::ssize(profile_sums_) / Term::count; ++k) {
    std::vector<double>& row = table.rows.emplace_back();
    row = {model.mesh.tier(k).center, model.mesh.tier(k).face};
    for (int n = 0; n < Term::count; ++n) {
      row.push_back(profile_sums_[k * Term::count + n] / double(samples_) +
                    (n == Term::t ? model.atmosphere.reference_temperature() : 0));
    }
  }
  return table;
}

NumberTable FlowMeans::wake_lines(int turbine) const {
  NumberTable table{"wakes/" + solver_.model().turbines[turbine].name,
                    {"downwind", "leftward", "upward", "x", "y", "z", "last", "mean", "std"}};
  const auto first_of = [&](int number) {
    return std::ranges::lower_bound(wake_points_, number, {}, &WakePoint::turbine) -
           wake_points_.begin();
  };
  for (auto n = first_of(turbine), end = first_of(turbine + 1); n < end; ++n) {
    const Vec3 &offset = wake_points_[n].offset, &at = wake_positions_[n];
    const Statistics& speed = wake_speeds_[n];
    table.rows.push_back({offset.x(), offset.y(), offset.z(), at.x(), at.y(), at.z(), speed.last(),
                          speed.mean(), speed.standard_deviation()});
  }
  return table;
}

}  // namespace wakeline
