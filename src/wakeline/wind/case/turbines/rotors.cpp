#include "wakeline/wind/case/turbines/rotors.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/kernels/spreading.hpp"
#include "wakeline/wind/turbine/rings.hpp"

namespace wakeline::cases {
namespace {

using turbine::OpenFastModel;

constexpr int fewest_points = 10;

/// A deck fixes its turbine's size, so a layout can only agree with it.
void check_against_deck(const Node& entry, const char* key, double decks) {
  const double given = entry.number_or(key, decks);
  if (std::abs(given - decks) <= 0.02 * decks) return;
  throw InputError(entry.where(),
                   fmt::format("the {} is {:.4g} m, and the deck's is {:.4g} m", key, given, decks),
                   "remove the column, or give this turbine its own deck under [farm.type.NAME]");
}

int points_along(double length, double width, int fewest) {
  return int(clamped(std::ceil(length / (turbine::force_point_spacing * width)) + 1, fewest, 1000));
}

void read_sampling(const Node& table, OpenFastModel& model) {
  using Sampling = OpenFastModel::Sampling;
  const bool is_line = model.actuator == OpenFastModel::Actuator::line;
  const Node* given = table.find("sampling");
  const std::string usual = is_line ? "disk" : "disk_corrected";
  const std::string name = given != nullptr ? given->text : usual;
  if (is_line && name != usual) {
    throw InputError(given->where(), "lines sample the wind where they are",
                     "remove " + given->path);
  }
  model.sampling = std::map<std::string, Sampling>{{"disk", Sampling::disk},
                                                   {"upstream", Sampling::upstream},
                                                   {"disk_corrected", Sampling::disk_corrected}}
                       .at(name);
  model.has_own_induction = model.sampling != Sampling::disk;
}

void read_tower(const Node& table, const DeckFacts& deck, double spacing, OpenFastModel& model) {
  if (deck.tower_drag.number == 0) {
    throw InputError(deck.tower_drag.where, "TwrAero is off, so the tower has no drag to spread",
                     fmt::format("set it to True, or {} = false", table.path_to("tower")));
  }
  if (deck.tower_shadow.number != 0) {
    throw InputError(deck.tower_shadow.where, "TwrShadow would count the tower's wake twice",
                     fmt::format("set it to 0, or {} = false", table.path_to("tower")));
  }
  const double usual = clamped(2.8 * deck.tower_drag_width / spacing, 1, max_kernel_width);
  model.tower_width = spacing * table.number_or("tower_width", usual);
  model.tower_points = points_along(deck.tower_height, model.tower_width, fewest_points);
}

void read_nacelle(const Node& table, double spacing, OpenFastModel& model) {
  model.nacelle_drag_area =
      table.at("nacelle_area").number * table.at("nacelle_drag_coefficient").number;
  const double advised = std::sqrt(model.nacelle_drag_area / (0.8 * std::numbers::pi)) / spacing;
  model.nacelle_width =
      spacing * table.number_or("nacelle_width", clamped(advised, 1, max_kernel_width));
  if (model.nacelle_shelter() >= 0.5) return;
  throw InputError(table.at("nacelle_area").where(),
                   "so narrow a kernel would stop over half the wind at the nacelle",
                   fmt::format("use {} = {}", table.path_to("nacelle_width"), rounded_up(advised)));
}

}  // namespace

RotorDesign::RotorDesign(const TurbineType& type, const wind::Model& model)
    : table_(type.keys),
      deck_(type.deck),
      file_(type.file),
      spacing_(model.spacing_on(model.anchor_level)) {
  if (deck_) {
    read_openfast(*deck_);
  } else {
    read_disk();
  }
  if (const Node* yaw = table_.find("yaw")) {
    const Formula degrees = yaw->formula();
    turbine_.yaw = radians(degrees.at({}, 0));
    if (!degrees.is_constant()) turbine_.yaw_schedule = degrees;
  }
}

void RotorDesign::read_disk() {
  turbine_.width = spacing_ * table_.number_or("kernel_width", 2);
  turbine_.model = turbine::PrescribedDisk{
      table_.number_or("thrust_coefficient", table_.number_or("local_thrust_coefficient", 0)),
      table_.find("local_thrust_coefficient") != nullptr};
}

void RotorDesign::read_openfast(const DeckFacts& deck) {
  const bool is_line = table_.at("actuator").text == "line";
  turbine_.diameter = 2 * deck.radius;
  turbine_.yaw = deck.yaw;
  const double usual =
      is_line ? clamped(0.035 * turbine_.diameter / spacing_, 0.75, max_kernel_width) : 2;
  turbine_.width = spacing_ * table_.number_or("kernel_width", usual);
  OpenFastModel model{
      .deck = deck.deck,
      .overrides_yaw = table_.find("yaw") != nullptr,
      .actuator = is_line ? OpenFastModel::Actuator::line : OpenFastModel::Actuator::disk,
      .corrects_lifting_line = is_line && table_.at("lifting_line").boolean,
      .blade_points =
          int(table_.number_or("blade_points", points_along(deck.radius, turbine_.width,
                                                            is_line ? 50 : fewest_points)))};
  read_sampling(table_, model);
  // Without points on its tower, OpenFAST asks for no wind there.
  if (deck.tower_feels_wind) model.tower_points = fewest_points;
  if (table_.at("tower").boolean) read_tower(table_, deck, spacing_, model);
  read_nacelle(table_, spacing_, model);
  turbine_.model = model;
}

/// A point can be this far from the nearest face of a grid.
void RotorDesign::check_kernel(const char* key, double width, double thickness) const {
  const double least = norm(Vec3{spacing_, spacing_, thickness}) / 2 / wind::kernel_reach;
  if (width > least) return;
  throw InputError(
      (table_.find(key) != nullptr ? table_.at(key) : table_).where(),
      fmt::format("a kernel {:.3g} cells wide is too narrow to be sure of reaching a face",
                  width / spacing_),
      fmt::format("use {} = {} or more", table_.path_to(key),
                  rounded_up(1.001 * least / spacing_)));
}

turbine::Turbine RotorDesign::sized_for(const Fleet::Member& member,
                                        const wind::Model& model) const {
  const Node& entry = *member.entry;
  turbine::Turbine sized = turbine_;
  const Node* yaw = entry.find("yaw");
  if (yaw != nullptr && yaw->kind == Node::Kind::number) {
    sized.yaw = radians(yaw->number);
    sized.yaw_schedule.reset();
  }
  if (deck_) {
    check_against_deck(entry, "diameter", sized.diameter);
    check_against_deck(entry, "hub_height", deck_->hub_height);
    if (yaw != nullptr) std::get<OpenFastModel>(sized.model).overrides_yaw = true;
    return sized;
  }
  sized.diameter = member.diameter;
  auto& disk = std::get<turbine::PrescribedDisk>(sized.model);
  disk.upstream_distance = table_.number_or("upstream_distance", 0) * sized.diameter;
  disk.generator_efficiency = table_.number_or("generator_efficiency", 1);
  disk.faces_wind = yaw == nullptr && table_.find("yaw") == nullptr;
  disk.slows_its_wind = !model.prescribed_velocity;
  return sized;
}

/// Of several tables, it takes the one for the case's table_density, or else for the hub's air.
void RotorDesign::give_curves(turbine::Turbine& placed) const {
  auto& disk = std::get<turbine::PrescribedDisk>(placed.model);
  const auto& table = file_->table_for(table_.number_or("table_density", placed.density));
  disk.table_density = table_.number_or("table_density", table.density);
  table.curves.give_to(disk, placed.diameter);
}

turbine::Turbine RotorDesign::at(const Fleet::Member& member, const wind::Model& model) const {
  const wind::Mesh& mesh = model.refined_meshes[model.anchor_level];
  turbine::Turbine placed = sized_for(member, model);
  Vec3 place = member.place;
  place[wind::z] += model.ground_at(in_plane(place));
  placed.name = member.entry->key;
  if (const auto* disk = std::get_if<turbine::PrescribedDisk>(&placed.model);
      disk && disk->faces_wind) {
    const Vec2 wind = model.expected_wind(place);
    if (wind != Vec2{}) placed.yaw = std::atan2(wind.y(), wind.x());
  }
  placed.hub =
      deck_ ? place + deck_->overhang * placed.downwind() + Vec3{0, 0, deck_->hub_height} : place;
  placed.density =
      model.density * model.relative_density(clamped(placed.hub.z(), 0, mesh.size().z()));
  if (file_) give_curves(placed);

  double thickness = 0;
  const Vec3 tip = model.mesh.flattened(placed.hub + Vec3{0, 0, placed.radius()});
  for (int k = mesh.cell_at(tip)[wind::z]; k >= 0; --k) {
    thickness = std::max(thickness, mesh.tier(k).thickness);
  }
  check_kernel("kernel_width", placed.width, thickness);
  if (!deck_) return placed;

  auto& coupled = std::get<OpenFastModel>(placed.model);
  coupled.base = place;
  // A prescribed wind has no induction to undo.
  if (model.prescribed_velocity && coupled.sampling == OpenFastModel::Sampling::disk_corrected) {
    coupled.sampling = OpenFastModel::Sampling::disk;
  }
  if (coupled.tower_width > 0) check_kernel("tower_width", coupled.tower_width, thickness);
  if (coupled.nacelle_drag_area > 0)
    check_kernel("nacelle_width", coupled.nacelle_width, thickness);
  if (coupled.deck->states_air_density &&
      std::abs(deck_->air_density.number / placed.density - 1) > 0.05) {
    throw InputError(deck_->air_density.where,
                     fmt::format("AirDens is {}, and the fluid's density at the hub is {:.4g}",
                                 deck_->air_density.number, placed.density),
                     R"(set it to "default", which takes the fluid's)");
  }
  return placed;
}

}  // namespace wakeline::cases
