#include "wakeline/wind/case/turbines/siting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/rotor_room.hpp"
#include "wakeline/wind/turbine/rings.hpp"

namespace wakeline::cases {
namespace {

using turbine::Turbine;

/// A rotor may reach across a periodic side, but a farm that is too large must not be folded in.
void check_inside(const Turbine& turbine, const Origin& origin, const wind::Model& model) {
  const wind::Mesh& mesh = model.mesh;
  const Box3 bounds = mesh.bounds();
  const Vec3 place = turbine.openfast() != nullptr ? turbine.openfast()->base : turbine.hub;
  for (const int axis : {wind::x, wind::y}) {
    if (place[axis] >= bounds.low[axis] && place[axis] <= bounds.high[axis]) continue;
    throw InputError(origin.where,
                     fmt::format("turbine \"{}\" leaves the domain: it stands at {} = {:.6g} m",
                                 turbine.name, "xy"[axis], place[axis]),
                     fmt::format("move it to between {:.6g} and {:.6g} m, or enlarge domain.size",
                                 bounds.low[axis], bounds.high[axis]));
  }
  const double tilt = origin.deck ? origin.deck->tilt : 0;
  const Vec3 shaft = turbine.shaft(tilt);
  for (const double ahead : {0.0, turbine.sampling_distance()}) {
    if (const std::optional<Vec3> rim = stray_rim(model, turbine, tilt, ahead)) {
      throw InputError(
          origin.where,
          fmt::format("turbine \"{}\" {} at ({:.6g}) m", turbine.name,
                      ahead == 0 ? "leaves the domain" : "samples the wind outside the domain",
                      fmt::join(rim->components, ", ")),
          fmt::format("move it; the domain reaches from the ground to ({:.6g}) m",
                      fmt::join(bounds.high.components, ", ")));
    }
  }
  for (int axis = 0; axis < 3; ++axis) {
    const double span = turbine.diameter * std::sqrt(std::max(1 - squared(shaft[axis]), 0.0));
    if (std::max(span, turbine.width / max_kernel_width) <= mesh.size()[axis]) continue;
    throw InputError(origin.where,
                     fmt::format("turbine \"{}\" overlaps its own periodic image", turbine.name),
                     fmt::format("enlarge the domain along {}", "xyz"[axis]));
  }
}

void check_apart(const wind::Model& model, const std::vector<Origin>& origins) {
  const Vec3 middle = model.mesh.bounds().center();
  for (std::size_t n = 1; n < model.turbines.size(); ++n) {
    const Turbine& one = model.turbines[n];
    for (const Turbine& other : std::span(model.turbines).first(n)) {
      const double distance = norm(model.mesh.wrapped(one.hub - other.hub + middle) - middle);
      if (distance >= (one.radius() + other.radius()) * (1 - rounding)) continue;
      throw InputError(
          origins[n].where,
          fmt::format(R"(turbines "{}" and "{}" overlap: their hubs are {:.4g} m apart)",
                      other.name, one.name, distance),
          fmt::format("keep them {:.4g} m apart or more, and give places in metres",
                      one.radius() + other.radius()));
    }
  }
}

/// The share of the domain's cross-section that the rotors cover, seen along the first one's shaft.
double blockage(const wind::Model& model) {
  const Vec3 shaft = model.turbines.front().downwind();
  const int across = std::abs(shaft.x()) >= std::abs(shaft.y()) ? wind::y : wind::x;
  std::vector<const Turbine*> seen;
  double area = 0;
  for (const Turbine& turbine : model.turbines) {
    const auto hides = [&](const Turbine* other) {
      return std::abs(other->hub[across] - turbine.hub[across]) < turbine.radius();
    };
    if (std::ranges::any_of(seen, hides)) continue;
    seen.push_back(&turbine);
    area += turbine.area();
  }
  return area / (model.mesh.size()[across] * model.mesh.size().z());
}

void check_resolution_of_rotors(const wind::Model& model, const std::vector<Origin>& origins,
                                bool is_stream, std::vector<std::string>& warnings) {
  const auto smallest = std::ranges::min_element(model.turbines, {}, &Turbine::diameter);
  const double cells = smallest->diameter / model.spacing_on(model.anchor_level) * (1 + rounding);
  const std::string fact =
      fmt::format("turbine \"{}\" is {} cells across", smallest->name, rounded_down(cells));
  const std::string advice =
      is_stream ? fmt::format("use stream.cells = {}", coarse_rotor_cells)
                : fmt::format("domain.spacing = {} gives it {}",
                              rounded_down(std::ldexp(smallest->diameter / coarse_rotor_cells,
                                                      model.anchor_level)),
                              coarse_rotor_cells);
  if (cells < min_rotor_cells) {
    throw InputError(origins[smallest - model.turbines.begin()].where, fact, advice);
  }
  if (cells < coarse_rotor_cells)
    warnings.push_back(fact + ", so its loads will be rough; " + advice);

  const auto widest = std::ranges::max_element(model.turbines, {}, &Turbine::smearing);
  if (widest->width > widest->radius() / 2 * (1 + rounding)) {
    warnings.push_back(
        fmt::format("the kernel of turbine \"{}\" is over half its radius, too wide for the "
                    "corrections to hold; "
                    "lower kernel_width",
                    widest->name));
  }
  // A stream's box leaves room for rotors abreast. This would count those miles behind as well.
  if (const double share = blockage(model); share > high_blockage && !is_stream) {
    warnings.push_back(fmt::format(
        "the rotors block {:.0f} % of the domain's cross-section, which raises their loads; widen "
        "or heighten the domain",
        100 * share));
  }
}

void check_facing(const wind::Model& model, std::vector<std::string>& warnings) {
  for (const Turbine& turbine : model.turbines) {
    const auto* disk = std::get_if<turbine::PrescribedDisk>(&turbine.model);
    if (disk != nullptr && disk->faces_wind) continue;
    std::optional<double> best;
    for (int number = 0; number < 4; ++number) {
      if (model.boundaries[number].type != wind::Boundary::Type::inlet) continue;
      const Side side = Side::numbered(number);
      best = std::max(best.value_or(-1), (side.high ? -1 : 1) * turbine.downwind()[side.axis]);
    }
    if (best.value_or(1) > 0.1) continue;
    warnings.push_back(
        fmt::format("turbine \"{}\" faces no inlet; its yaw is the direction from +x in which the "
                    "wind should pass it",
                    turbine.name));
    return;
  }
}

/// A table of powers holds for one size of rotor.
void check_sizes_of_type(const Fleet& fleet, std::size_t number,
                         std::vector<std::string>& warnings) {
  const TurbineType& type = fleet.types[number];
  if (!type.file || !type.file->tables.front().curves.has_powers()) return;
  double least = max_magnitude, most = 0;
  for (const Fleet::Member& member : fleet.members) {
    if (member.type != number) continue;
    least = std::min(least, member.diameter);
    most = std::max(most, member.diameter);
  }
  const double stated = type.file->diameter.value_or(least);
  if (least != most) {
    warnings.push_back(fmt::format(
        "rotors of {:.4g} to {:.4g} m all get the power of {}; give it a cp column in place of "
        "power, or each type its own [farm.type.NAME]",
        least, most, type.keys.path_to("path")));
  } else if (std::abs(least / stated - 1) > 0.02) {
    warnings.push_back(
        fmt::format("in {}, a rotor of {:.4g} m gets the power that its file gives for one of "
                    "{:.4g} m",
                    type.keys.path, least, stated));
  }
}

}  // namespace

std::vector<Origin> read_turbines(Node& root, InputReader& inputs, const Site& site,
                                  wind::Model& model, std::vector<std::string>& warnings) {
  const Fleet fleet = read_fleet(root, inputs, site, warnings);
  std::vector<RotorDesign> designs;
  for (std::size_t n = 0; n < fleet.types.size(); ++n) {
    designs.emplace_back(fleet.types[n], model);
    check_sizes_of_type(fleet, n, warnings);
  }
  std::vector<Origin> origins;
  for (const Fleet::Member& member : fleet.members) {
    model.turbines.push_back(designs[member.type].at(member, model));
    const TurbineType& type = fleet.types[member.type];
    const Node* yaw = type.keys.find("yaw");
    origins.push_back({member.where, type.deck, yaw != nullptr ? *yaw : Node()});
  }
  int coupled = 0;
  for (turbine::Turbine& each : model.turbines) {
    if (auto* own = std::get_if<turbine::OpenFastModel>(&each.model)) own->number = coupled++;
  }
  if (origins.empty()) return origins;
  for (std::size_t n = 0; n < origins.size(); ++n)
    check_inside(model.turbines[n], origins[n], model);
  check_apart(model, origins);
  check_facing(model, warnings);
  check_resolution_of_rotors(model, origins, root.find("stream") != nullptr, warnings);
  return origins;
}

}  // namespace wakeline::cases
