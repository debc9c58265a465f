#include "wakeline/wind/case/time_step.hpp"

#include <fmt/format.h>

#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/stream/duration.hpp"
#include "wakeline/wind/case/wind_case.hpp"

namespace wakeline::cases {
namespace {

/// The most that the case's formulas ask of a step on the root, as far as samples show.
class Demands {
 public:
  Demands(const wind::Model& model, double duration) : mesh_(model.mesh.view()) {
    sample(model.mesh.cells(), model.initial_velocity, 0);
    for (int number = 0; number < 6; ++number) {
      const Side side = Side::numbered(number);
      const wind::Boundary& boundary = model.boundaries[number];
      const Block layer =
          model.mesh.cells().layer(side.axis, side.high ? mesh_.grid.cells[side.axis] - 1 : 0);
      for (int n = 0; n <= (boundary.changes_in_time() ? 97 : 0); ++n) {
        sample(layer, boundary.velocity, duration * n / 97);
      }
    }
    const wind::Atmosphere& air = model.atmosphere;
    for (const Vec2 wind : {air.geostrophic_wind.value_or(Vec2{}),
                            air.held_wind ? air.held_wind->velocity : Vec2{}}) {
      note({wind.x(), wind.y(), 0}, 0);
    }
    foresee_gusts(model, duration);
  }

  void note(const Vec3& velocity, int k) {
    top_speed = std::max(top_speed, norm(velocity));
    crossing_rate = std::max(
        crossing_rate, (std::abs(velocity.x()) + std::abs(velocity.y())) / mesh_.grid.spacing +
                           std::abs(velocity.z()) / mesh_.thickness(wind::centers, k));
  }

  double top_speed = 0, crossing_rate = 0;
  double gust_rate = 0;  ///< what noise, slopes and thermals may add to that

 private:
  template <class Visit>
  void for_some(const Block& cells, const Visit& visit) const {
    constexpr int most = 33;
    Block samples{};
    for (int axis = 0; axis < 3; ++axis) samples.high[axis] = std::min(cells.size(axis), most);
    samples.for_each([&](Cell3 cell) {
      for (int axis = 0; axis < 3; ++axis) {
        cell[axis] = cells.low[axis] +
                     cell[axis] * (cells.size(axis) - 1) / std::max(samples.high[axis] - 1, 1);
      }
      visit(cell, mesh_.position(wind::centers, cell),
            mesh_.ground_under(wind::centers, cell[wind::x], cell[wind::y]));
    });
  }

  void sample(const Block& cells, const wind::VelocityFormula& velocity, double time) {
    for_some(cells, [&](const Cell3& cell, const Vec3& point, double ground) {
      const auto along = [&](int c) { return velocity[c].at(point, time, ground); };
      note({along(wind::x), along(wind::y), along(wind::z)}, cell[wind::z]);
    });
  }

  /// Thermals reach about twice Deardorff's velocity.
  void foresee_gusts(const wind::Model& model, double duration) {
    double heating = 0;
    for (int n = 0; n <= 97 && model.ground().heat_flux; ++n) {
      heating = std::max(heating, model.ground().heat_flux->at({}, duration * n / 97, 0));
    }
    const double thermals = 2 * std::cbrt(wind::gravity * heating * mesh_.top /
                                          model.atmosphere.reference_temperature());
    for_some(model.mesh.cells(), [&](const Cell3& cell, const Vec3& point, double ground) {
      const double gust = std::abs(model.initial_noise.at(point, 0, ground)) + thermals;
      const double rise =
          std::hypot(mesh_.ground_under(wind::centers, cell[wind::x] + 1, cell[wind::y]) - ground,
                     mesh_.ground_under(wind::centers, cell[wind::x], cell[wind::y] + 1) - ground);
      const double upward = gust + top_speed * rise / mesh_.grid.spacing;
      gust_rate = std::max(gust_rate, 2 * gust / mesh_.grid.spacing +
                                          upward / (mesh_.jacobian(ground) *
                                                    mesh_.thickness(wind::centers, cell[wind::z])));
    });
  }

  wind::MeshView mesh_;
};

struct StepLimit {
  std::string reason;
  double rate;  ///< times the step, it must stay under `limit`
  double limit, advised;
};

std::vector<StepLimit> step_limits(const wind::Model& model, const std::vector<Origin>& origins,
                                   double crossing_rate) {
  // All levels share the step.
  const wind::Mesh& mesh = model.refined_meshes.back();
  const wind::Atmosphere& air = model.atmosphere;
  const double spacing = mesh.grid().spacing;
  const double squash = model.mesh.least_jacobian();
  double thinnest = mesh.size().z(), stiffest = 0;
  for (int k = 0; k < mesh.grid().cells[wind::z]; ++k) {
    const wind::Tier& tier = mesh.tier(k);
    const double below = air.base_temperature(tier.face);
    const double rise = air.base_temperature(tier.face + tier.thickness) - below;
    thinnest = std::min(thinnest, squash * tier.thickness);
    stiffest = std::max(stiffest, wind::gravity * rise / (below * tier.thickness));
  }
  const double diffusivity = model.viscosity / (air.carries_heat ? wind::prandtl : 1);
  std::vector<StepLimit> limits{
      {"the Courant number", std::ldexp(crossing_rate, model.finest_level()), model.max_courant(),
       0.5},
      {"the diffusion number", diffusivity * (2 / squared(spacing) + 1 / squared(thinnest)),
       wind::max_diffusion_number, 0.3},
      {"the phase of a buoyancy or inertial wave in a step",
       std::max(std::sqrt(stiffest), std::abs(air.coriolis)), 1.7, 0.3},
      {"the damping in a step", air.damping_depth > 0 ? air.damping_rate : 0, 2.5, 1}};
  for (std::size_t n = 0; n < origins.size(); ++n) {
    const turbine::Turbine& turbine = model.turbines[n];
    if (!origins[n].deck || turbine.openfast()->actuator != turbine::OpenFastModel::Actuator::line)
      continue;
    limits.push_back(
        {fmt::format("the number of cells that a tip of turbine \"{}\" moves in a step",
                     turbine.name),
         std::abs(origins[n].deck->rotor_speed.number) * turbine.radius() /
             model.spacing_on(model.anchor_level),
         1, 0.8});
  }
  return limits;
}

/// 0 without OpenFAST.
double openfast_step(const std::vector<Origin>& origins) {
  const DeckFacts::Value* first = nullptr;
  for (const Origin& origin : origins) {
    if (!origin.deck) continue;
    const DeckFacts::Value& step = origin.deck->time_step;
    if (first == nullptr) first = &step;
    if (step.number == first->number) continue;
    throw InputError(
        step.where,
        fmt::format("DT is {}, and in {} it is {}", step.number, first->where.file, first->number),
        "give all decks one DT, as the turbines of a process step together");
  }
  return first != nullptr ? first->number : 0;
}

double advised_step(const std::vector<StepLimit>& limits, double multiple_of) {
  double step = max_magnitude;
  for (const StepLimit& each : limits) {
    if (each.rate > 0) step = std::min(step, each.advised / each.rate);
  }
  if (multiple_of == 0) return rounded_down(step);
  return to_digits(multiple_of * std::max(std::floor(step / multiple_of), 1.0), 12);
}

}  // namespace

void choose_time_step(Node& root, const std::vector<Origin>& origins, wind::Model& model,
                      const std::optional<wind::Stream>& stream,
                      std::vector<std::string>& warnings) {
  Node& time = root.at("time");
  Node& reference = root.at("reference");
  Demands demands(model,
                  time.number_or("end", time.number_or("steps", 0) * time.number_or("step", 1)));
  const bool knows_speed = demands.top_speed > 0 || reference.find("speed") != nullptr;
  if (reference.find("speed") == nullptr) {
    const double speed = stream ? stream->profile.speed : demands.top_speed;
    reference.set_number("speed", knows_speed ? to_digits(std::max(speed, min_positive), 6) : 1);
  }
  if (reference.find("length") == nullptr) reference.set_number("length", model.mesh.size().z());
  model.reference_speed = reference.at("speed").number;
  model.viscosity = kinematic_viscosity(root);

  const double own_step = openfast_step(origins);
  // A stream's fastest wind is high up, where no nest reaches.
  const std::vector<StepLimit> limits = step_limits(
      model, origins,
      stream ? stream->profile.speed / model.mesh.grid().spacing : demands.crossing_rate);
  if (knows_speed) demands.note({model.reference_speed, 0, 0}, 0);
  // Gusts may take the Courant number to twice what is advised.
  const double likely_rate =
      std::max(demands.crossing_rate, (demands.crossing_rate + demands.gust_rate) / 2);
  std::vector<StepLimit> likely = step_limits(model, origins, likely_rate);
  if (stream) likely.front().rate = likely.front().advised / stream_step(*stream, model);
  const double advised = advised_step(likely, own_step);
  if (time.find("step") == nullptr) {
    if (!knows_speed) {
      throw InputError(time.where(), "time.step is required, because the case gives no speed",
                       "add it, or the flow's top speed as reference.speed");
    }
    time.set_number("step", advised);
  }
  const Node& step = time.at("step");
  model.time_step = step.number;

  const Location where = blame({&step, &root.at("domain")});
  const std::string remedy = fmt::format("use time.step = {}", advised);
  for (const StepLimit& each : limits) {
    if (each.rate * step.number <= each.limit) continue;
    throw InputError(where,
                     fmt::format("with time.step = {}, {} is {:.3g}, over its limit of {}",
                                 step.number, each.reason, each.rate * step.number, each.limit),
                     remedy);
  }
  const double substeps = own_step > 0 ? step.number / own_step : 1;
  if (std::abs(substeps - std::round(substeps)) > rounding * substeps) {
    throw InputError(where,
                     fmt::format("time.step = {} is not a whole number of OpenFAST's steps of {} s",
                                 step.number, own_step),
                     remedy);
  }
  if (const double courant = limits.front().rate * step.number;
      courant > 0.7 * model.max_courant()) {
    warnings.push_back(
        fmt::format("the Courant number is {:.3g}, which leaves little room for the "
                    "flow to speed up; time.step = {} is safer",
                    courant, advised));
  }
}

void limit_decks(const std::vector<Origin>& origins, double end, wind::Model& model) {
  for (std::size_t n = 0; n < origins.size(); ++n) {
    const std::optional<DeckFacts>& deck = origins[n].deck;
    if (!deck) continue;
    std::optional<double>& last =
        std::get<turbine::OpenFastModel>(model.turbines[n].model).last_time;
    if (deck->last_time) last = std::max(*deck->last_time, end);
    if (!deck->last_wave) continue;
    last = deck->last_wave->number;
    if (end <= *last * (1 + rounding)) continue;
    throw InputError(deck->last_wave->where,
                     fmt::format("the measured waves last {:g} s, and the run {:g} s", *last, end),
                     fmt::format("use time.end = {:g} or less, or a longer record", *last));
  }
}

void refine_wind_case(const Case& given, const Node& root, double factor, Variation& variation) {
  if (const auto& stream = given.as<WindCase>().stream;
      stream && stream->gusts == wind::Stream::Gusts::of_boundary_layer) {
    throw InputError({given.source.file},
                     "a stream's boundary layer is as deep as 40 of the coarsest cells, so finer "
                     "ones would change the wind and not only the grid",
                     "compare nests in the same wind: wakeline sweep --vary stream.cells=8,16");
  }
  if (const Node* height = root.at("domain").find("vertical_spacing")) {
    variation.overrides.push_back(
        height->kind == Node::Kind::number
            ? fmt::format("domain.vertical_spacing={}", to_digits(factor * height->number, 12))
            : "domain.vertical_spacing=" +
                  toml_string(fmt::format("{} * ({})", factor, height->text)));
  }
  if (std::abs(factor - 1) < rounding) return;
  if (const Node* cells = root.find_path("stream.cells"))
    variation.overrides.push_back(fmt::format("stream.cells={}", cells->number / factor));
  // With OpenFAST it is left to the default, which suits the decks.
  const Node& time = root.at("time");
  std::string keys = fmt::format("end={:.12g}", double(given.timing.steps) * given.time_step());
  if (!given.as<WindCase>().model.uses_openfast())
    keys += fmt::format(", step={:.12g}", factor * given.time_step());
  for (const char* key : {"average_from", "mean_tolerance"}) {
    if (const Node* value = time.find(key)) keys += fmt::format(", {}={}", key, value->number);
  }
  variation.overrides.push_back("time={" + keys + "}");
}

}  // namespace wakeline::cases
