#include "wakeline/wind/engine/unwaked.hpp"

#include <fmt/format.h>

namespace wakeline {
namespace {

/// Of a wake's radius with distance. Jensen's model has 0.04 to 0.075, so this errs on the side of
/// calling a turbine shaded.
constexpr double shade_growth = 0.1;

double height_over_ground(const turbine::Turbine& turbine, const wind::Model& model) {
  const turbine::OpenFastModel* coupled = turbine.openfast();
  return turbine.hub.z() -
         model.ground_at(in_plane(coupled != nullptr ? coupled->base : turbine.hub));
}

bool are_twins(const turbine::Turbine& a, const turbine::Turbine& b, const wind::Model& model) {
  constexpr double slack = 1e-3;
  if (a.model.index() != b.model.index() || a.diameter != b.diameter ||
      std::abs(height_over_ground(a, model) - height_over_ground(b, model)) > slack * a.diameter)
    return false;
  if (a.openfast() != nullptr) return a.openfast()->deck == b.openfast()->deck;
  const auto law_of = [](const turbine::Turbine& each) {
    const auto& disk = std::get<turbine::PrescribedDisk>(each.model);
    return std::tie(disk.thrust_coefficient, disk.is_local, disk.speeds, disk.thrust_coefficients,
                    disk.powers, disk.table_density, disk.generator_efficiency);
  };
  return law_of(a) == law_of(b) && std::abs(a.density / b.density - 1) < slack;
}

/// Whether the case's formulas tell how its wind changes with height, as a precursor's do not.
bool has_stated_profile(const wind::Model& model) {
  return model.prescribed_velocity ||
         std::ranges::any_of(model.boundaries, [](const wind::Boundary& side) {
           return side.type == wind::Boundary::Type::inlet && !side.is_recorded;
         });
}

/// Whether the flow at t = 0 is a smooth wind that the projection has led over a terrain.
bool starts_from_potential_flow(const wind::Model& model) {
  return model.mesh.has_terrain() && !model.prescribed_velocity && model.initial_noise.is_zero() &&
         !std::ranges::all_of(model.initial_velocity, &Formula::is_zero);
}

}  // namespace

Vec3 wind_direction_at(const turbine::Turbine& turbine, const wind::Model& model) {
  const Vec3 wind = in_space(model.expected_wind(turbine.hub));
  return norm(wind) > 0 ? wind / norm(wind) : turbine.downwind();
}

UnwakedFarm::UnwakedFarm(const wind::Solver& solver) : solver_(solver), model_(solver.model()) {
  for (const turbine::Turbine& turbine : model_.turbines) {
    Member& member = members_.emplace_back(Member{wind_direction_at(turbine, model_)});
    if (turbine.openfast() == nullptr) member.law.emplace(turbine);
  }
  if (members_.empty()) return;
  if (!model_.prescribed_velocity &&
      model_.mesh.grid().periodic[nearest_axis(members_.front().wind_direction)]) {
    for (Member& member : members_) member.is_shaded = true;
    why_unknown_ = "the domain is periodic along the wind, so every turbine stands in a wake";
    return;
  }
  find_shade();
  find_profiles();
  for (std::size_t n = 0; n < members_.size() && why_unknown_.empty(); ++n) find_sources(n);
}

void UnwakedFarm::find_shade() {
  const Vec3 middle = model_.mesh.bounds().center();
  std::vector<Vec3> hubs;  // over flat ground, since wakes follow the terrain
  hubs.reserve(members_.size());
  for (const turbine::Turbine& turbine : model_.turbines)
    hubs.push_back(in_space(in_plane(turbine.hub), height_over_ground(turbine, model_)));
  for (std::size_t front = 0; front < members_.size(); ++front) {
    const Vec3& along = members_[front].wind_direction;
    for (std::size_t back = 0; back < members_.size(); ++back) {
      const Vec3 way = hubs[back] - hubs[front];
      const double behind = dot(way, along);
      const double aside = norm(model_.mesh.wrapped(middle + way - behind * along) - middle);
      const double radii = model_.turbines[front].radius() + model_.turbines[back].radius();
      if (behind > 0 && aside < radii + shade_growth * behind) members_[back].is_shaded = true;
    }
  }
}

/// All rotors are set at one place, so that they differ in their heights and sizes alone.
void UnwakedFarm::find_profiles() {
  const Vec2 place = in_plane(model_.turbines.front().hub);
  const double ground = model_.ground_at(place), roughness = model_.ground().roughness;
  const auto inflow_at = [&](double height) {
    return norm(model_.expected_wind(in_space(place, height)));
  };
  const bool is_logarithmic = roughness > 0 && !has_stated_profile(model_) &&
                              inflow_at(ground + model_.turbines.front().radius()) ==
                                  inflow_at(ground + model_.turbines.front().diameter);
  for (std::size_t n = 0; n < members_.size(); ++n) {
    const turbine::Turbine& turbine = model_.turbines[n];
    const turbine::DiskPoints rotor({0, 0, height_over_ground(turbine, model_)}, {1, 0, 0},
                                    turbine.radius(), turbine.radius() / 4);
    double mean = 0;
    for (std::size_t point = 0; point < rotor.shares.size(); ++point) {
      const double height = rotor.positions[point].z();
      mean += rotor.shares[point] * (is_logarithmic ? std::log(std::max(height / roughness, 1.0))
                                                    : inflow_at(ground + height));
    }
    if (mean > 0) members_[n].profile = mean;
  }
}

/// As the linear models of wind resource do, it knows nothing of separation in a hill's lee.
void UnwakedFarm::find_speed_ups() {
  if (!starts_from_potential_flow(model_)) return;
  std::vector<Vec3> hubs(members_.size());
  std::ranges::transform(model_.turbines, hubs.begin(), &turbine::Turbine::hub);
  const std::vector<wind::Readings::Point> flow = solver_.flow_at(hubs);
  for (std::size_t n = 0; n < members_.size(); ++n) {
    const double speed = norm(in_plane(flow[n].velocity));
    if (speed > 0) members_[n].profile = speed;
  }
}

void UnwakedFarm::find_sources(std::size_t turbine) {
  Member& member = members_[turbine];
  const turbine::Turbine& own = model_.turbines[turbine];
  const auto knows_power = [&](std::size_t n) {
    return !members_[n].is_shaded && (members_[n].law || faces_wind(n));
  };
  if (knows_power(turbine)) {
    member.sources = {turbine};
    member.has_twins = true;
    return;
  }
  std::vector<std::size_t> others;
  for (std::size_t n = 0; n < members_.size(); ++n) {
    if (!knows_power(n)) continue;
    const bool shares_its_wind = !member.law || !starts_from_potential_flow(model_);
    if (shares_its_wind && are_twins(own, model_.turbines[n], model_)) member.sources.push_back(n);
    // Where the flow supplies its induction, OpenFAST has no estimate of the free wind.
    const turbine::OpenFastModel* coupled = model_.turbines[n].openfast();
    if (coupled == nullptr || coupled->has_own_induction) others.push_back(n);
  }
  member.has_twins = !member.sources.empty();
  if (member.has_twins) return;
  if (member.law && !others.empty()) {
    member.sources = std::move(others);
    return;
  }
  why_unknown_ = member.law
                     ? fmt::format("no unshaded turbine tells the free wind for \"{}\"", own.name)
                     : fmt::format(
                           "OpenFAST's \"{}\" has no power curve, and no turbine with its deck and "
                           "height faces the wind unshaded",
                           own.name);
}

bool UnwakedFarm::faces_wind(std::size_t turbine) const {
  const turbine::Turbine& own = model_.turbines[turbine];
  if (solver_.controls().yaws[turbine]) return false;
  if (const auto* disk = std::get_if<turbine::PrescribedDisk>(&own.model)) return disk->faces_wind;
  return !own.yaw_schedule &&
         dot(own.downwind(), members_[turbine].wind_direction) > std::cos(radians(1));
}

/// A rotor's own induction turns the wind that crosses it, so the yaw tells the free wind better.
/// Far out of the wind, it is the other way round.
double UnwakedFarm::own_speed(std::size_t turbine) const {
  const turbine::Loads& loads = solver_.readings().farm.loads[turbine];
  if (faces_wind(turbine)) return loads.free_speed;
  const double cosine = dot(turbine::yawed({1, 0, 0}, loads.yaw), members_[turbine].wind_direction);
  return std::abs(cosine) > 0.5 ? loads.free_speed / cosine
                                : std::hypot(loads.free_speed, loads.cross_speed);
}

double UnwakedFarm::own_power(std::size_t turbine) const {
  const turbine::Loads& loads = solver_.readings().farm.loads[turbine];
  const std::optional<turbine::DiskLaw>& law = members_[turbine].law;
  const double speed = own_speed(turbine);
  return law && speed != loads.free_speed ? law->electrical_power(speed) : loads.electrical_power;
}

double UnwakedFarm::carried_speed(std::size_t source, std::size_t turbine) const {
  return own_speed(source) * members_[turbine].profile / members_[source].profile;
}

double UnwakedFarm::speed(std::size_t turbine) const {
  const std::vector<std::size_t>& sources = members_[turbine].sources;
  double cubes = 0;
  for (const std::size_t source : sources) cubes += std::pow(carried_speed(source, turbine), 3);
  return std::cbrt(cubes / double(sources.size()));
}

double UnwakedFarm::power(std::size_t turbine) const {
  const Member& member = members_[turbine];
  double sum = 0;
  for (const std::size_t source : member.sources) {
    sum += member.law && !member.has_twins
               ? member.law->electrical_power(carried_speed(source, turbine))
               : own_power(source);
  }
  return sum / double(member.sources.size());
}

}  // namespace wakeline
