#include "wakeline/wind/case/stream/stream.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/air.hpp"
#include "wakeline/wind/case/site/roughness.hpp"
#include "wakeline/wind/case/stream/inflow_file.hpp"
#include "wakeline/wind/case/stream/stream_box.hpp"

namespace wakeline::cases {
namespace {

using StreamSide = wind::Boundary::Type;

constexpr double disk_cells = 8, line_cells = 32;
/// Under the first, the ground that goes with it is smoother than any. Over the second, the wind
/// turns back at a rotor's lowest tip.
constexpr double least_intensity = 0.01, most_intensity = 0.3;

bool has_actuator_lines(const Node& table) {
  const Node* actuator = table.find("actuator");
  return (actuator != nullptr && actuator->text == "line") ||
         std::ranges::any_of(table.children, has_actuator_lines);
}

void check_intensity(const Node& given) {
  if (given.number == 0 || (given.number >= least_intensity && given.number <= most_intensity))
    return;
  throw InputError(
      given.where(),
      fmt::format("a turbulence intensity of {} is outside what the grid can carry, {} to {}",
                  given.number, least_intensity, most_intensity),
      given.number >= 1 ? fmt::format("give it as a fraction: {:g}", given.number / 100)
                        : "use one in that range, or 0 for a steady wind");
}

void check_height(const Node& stream, double height, const wind::Mesh& mesh) {
  const double most = wind::BoundaryLayer::depth() * mesh.grid().spacing / 2;
  if (height <= most) return;
  throw InputError((stream.find("height") != nullptr ? stream.at("height") : stream).where(),
                   fmt::format("stream.height is {:g} m, and the boundary layer is {:.3g} m deep",
                               height, 2 * most),
                   "give the wind nearer the hubs' height");
}

void warn_of_other_air(const Node& root, std::vector<std::string>& warnings) {
  const Node& air = root.at("atmosphere");
  if (carries_heat(root) || air.at("coriolis").number != 0 ||
      air.find("geostrophic_wind") != nullptr) {
    warnings.emplace_back(
        "a stream's inflow is neutral and does not turn, so with this [atmosphere] its speed and "
        "intensity hold only at the inlet");
  }
  if (root.find_path("wind.prescribed_velocity") != nullptr)
    warnings.emplace_back("the turbines see wind.prescribed_velocity, and not the stream");
}

}  // namespace

void StreamReader::open(Node& root) {
  if (const Node& sides = root.at("boundary"); !sides.children.empty()) {
    throw InputError(sides.where(), "a stream makes its own sides",
                     "remove [boundary], or give a [domain] in place of [stream]");
  }
  if (const Node& boxes = root.at("refine");
      root.find("domain") == nullptr && !boxes.children.empty()) {
    throw InputError(boxes.where(), "a stream makes its own boxes",
                     "remove [refine], or change the boxes in the case.toml of a run");
  }
  if (root.find("time") == nullptr) root.set("time", root.at("stream").derived(Node::Kind::table));
  if (Node* farm = root.find("farm"); farm != nullptr && farm->find("center") == nullptr)
    farm->set_vector("center", std::array{0.0, 0.0});
}

StreamReader::StreamReader(Node& root, const Folder& folder, InputReader& inputs, const Site& site,
                           std::vector<std::string>& chosen_keys)
    : root_(root), rotors_(survey_rotors(root, folder, site)) {
  Node& table = root.at("stream");
  read_wind(table, inputs);
  if (root.find("domain") != nullptr) return;
  if (table.find("cells") == nullptr) {
    table.set_number("cells", has_actuator_lines(root) ? line_cells : disk_cells);
    chosen_keys.emplace_back("stream.cells");
  }
  lay_out_box(root, places(), site, stream_.gusts);
  chosen_keys.insert(chosen_keys.end(), {"domain", "refine"});
}

void StreamReader::read_wind(Node& table, InputReader& inputs) {
  wind::WindProfile& profile = stream_.profile;
  if (table.find("path") == nullptr) {
    double hubs = 0;
    for (const RotorPlace& rotor : rotors_) hubs += rotor.hub_height / double(rotors_.size());
    profile = {table.at("speed").number, table.number_or("height", to_digits(hubs, 12)),
               table.number_or("shear", 0)};
    if (profile.height <= 0) {
      throw InputError(table.where(), "stream.height is required, since no hub stands above ground",
                       "add the height at which the speed holds");
    }
  }
  if (const Node* roughness = table.find("roughness")) {
    profile.roughness = roughness->number;
    if (roughness->number > profile.height / 4) {
      throw InputError(roughness->where(), "stream.height lies within the roughness",
                       "give the roughness length z₀, which is about a tenth of the trees' height");
    }
  }
  if (const Node* intensity = table.find("turbulence_intensity")) {
    check_intensity(*intensity);
    stream_.intensity = intensity->number;
  }

  if (table.find("path") != nullptr || table.find("mann") != nullptr) {
    stream_.gusts = wind::Stream::Gusts::of_file;
    profile = file_.emplace(read_inflow_file(table, inputs, profile)).mean;
    if (!file_->is_periodic) stream_.last_time = file_->duration();
    return;
  }
  if (!stream_.intensity && profile.shear < 0) {
    throw InputError(table.at("shear").where(),
                     "a wind that falls with height implies no intensity",
                     "add stream.turbulence_intensity");
  }
  if (stream_.friction_velocity() == 0) return;
  stream_.gusts = wind::Stream::Gusts::of_boundary_layer;
  const bool has_law = table.find("shear") != nullptr || profile.roughness;
  stream_.is_stated = table.find("shear") != nullptr || (has_law && stream_.intensity);
  if (!has_law) {
    profile.roughness =
        profile.height * std::exp(-wind::karman * profile.speed / stream_.friction_velocity());
  }
}

/// Without turbines, the box is laid out for one at the origin and one at each probe.
std::vector<RotorPlace> StreamReader::places() const {
  if (!rotors_.empty()) return rotors_;
  const double height = stream_.profile.height;
  std::vector<RotorPlace> all{{.hub_height = height, .diameter = height * 8 / 7}};
  for (const Node& probe : root_.at("probe").children)
    all.emplace_back(all.front()).at = probe.at("at").vector();
  return all;
}

wind::Stream StreamReader::fit_to(wind::Model& model, std::vector<std::string>& warnings) const {
  check_domain(model);
  warn_of_other_air(root_, warnings);
  wind::Stream stream = stream_;
  // Over terrain the domain is far deeper than any such law holds.
  if (!file_ || model.mesh.has_terrain()) {
    stream.profile.depth = std::max({wind::BoundaryLayer::depth() * model.mesh.grid().spacing,
                                     stream.profile.height, file_ ? file_->top() : 0});
  }
  if (file_) fit_inflow_file(root_.at("stream"), *file_, rotors_, model.mesh, stream, warnings);

  const wind::VelocityFormula wind{stream.profile.formula(), 0, 0};
  model.boundaries = {{{.type = StreamSide::inlet,
                        .velocity = wind,
                        .is_recorded = stream.gusts != wind::Stream::Gusts::none},
                       {.type = StreamSide::outlet},
                       {.type = StreamSide::periodic},
                       {.type = StreamSide::periodic},
                       {.type = StreamSide::slip},
                       {.type = StreamSide::slip}}};
  // Only a boundary layer's eddies can carry the ground's drag. Without them it would eat into the
  // profile.
  if (stream.gusts == wind::Stream::Gusts::of_boundary_layer) {
    model.boundaries[Side{wind::z, false}.number()] = {.type = StreamSide::wall,
                                                       .roughness = stream.roughness_in(model)};
    if (own_roughness(root_) == nullptr) check_roughness(model);
    check_height(root_.at("stream"), stream.profile.height, model.mesh);
  } else if (const Node* given = own_roughness(root_)) {
    throw InputError(given->where_key(), given->path + " needs a stream that is a boundary layer",
                     "give the stream a turbulence_intensity, a shear or a roughness, and no file");
  }
  if (std::ranges::all_of(model.initial_velocity, &Formula::is_zero)) model.initial_velocity = wind;
  return stream;
}

/// One that the case gives, as a run's case.toml does.
void StreamReader::check_domain(const wind::Model& model) const {
  const auto require = [&](bool holds, const Node& key) {
    if (holds) return;
    throw InputError(key.where(), key.path + " does not fit the [domain] that the case gives",
                     "remove [domain], [refine] and [time], so that the stream lays them out anew");
  };
  const Node& table = root_.at("stream");
  require(model.mesh.grid().periodic == std::array{false, true, false}, table);
  for (const RotorPlace& rotor : rotors_) {
    const Vec3 hub = in_space(rotor.at, model.ground_at(rotor.at) + rotor.hub_height);
    const Node* farm = root_.find("farm");
    require(in_plane(model.mesh.bounds()).contains(rotor.at) &&
                model.level_of(model.patch_at(hub)) >= model.anchor_level,
            farm != nullptr ? *farm : root_.at("turbine"));
  }
  if (const Node* cells = table.find("cells")) {
    const double smallest = std::ranges::min(places(), {}, &RotorPlace::diameter).diameter;
    require(std::abs(smallest / model.spacing_on(model.finest_level()) / cells->number - 1) < 1e-4,
            *cells);
  }
}

/// The lowest cells' centres must stand clear of it.
void StreamReader::check_roughness(const wind::Model& model) const {
  const wind::Mesh& finest = model.mesh_of(int(model.nests.size()));
  const double roughness = model.ground().roughness,
               most = finest.least_jacobian() * finest.tier(0).center / 2;
  if (roughness <= most) return;
  const Node& table = root_.at("stream");
  const Node* given = table.find("turbulence_intensity");
  throw InputError(
      (given != nullptr ? *given : table).where(),
      fmt::format("the grid cannot carry a turbulence intensity of {:.2g}: it takes ground with a "
                  "roughness of {:.2g} m, and the lowest cells allow {:.2g} m",
                  stream_.deviation() / stream_.profile.speed, roughness, most),
      fmt::format("use an intensity of {:.2f} or less, fewer stream.cells, or a TurbSim file",
                  std::floor(100 * wind::karman * wind::BoundaryLayer::usual_deviation /
                             std::log(stream_.profile.height / most)) /
                      100));
}

}  // namespace wakeline::cases
