#include "wakeline/water/case/water_case.hpp"

#include <fmt/format.h>

#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/shapes.hpp"
#include "wakeline/schema/timing.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/water/case/limits.hpp"
#include "wakeline/water/case/look.hpp"
#include "wakeline/water/case/recording.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline::cases {
namespace {

const Node& fineness_of(const Node& domain) {
  return domain.at(domain.find("cells") != nullptr ? "cells" : "spacing");
}

void read_floor(const Node& domain, water::Model& model, std::vector<std::string>& warnings) {
  using water::limits::min_cells, water::limits::max_cells, water::limits::min_spacing,
      water::limits::max_spacing;
  model.grid = in_plane(read_grid(domain));
  const Location where = blame({&fineness_of(domain), &domain.at("size")});
  const Vec2 size = domain.at("size").vector(), cells = size / model.grid.spacing;
  if (std::ranges::min(model.grid.cells) < min_cells ||
      std::ranges::max(model.grid.cells) > max_cells) {
    throw InputError(where,
                     fmt::format("the floor has {:.10g} × {:.10g} cells", std::round(cells.x()),
                                 std::round(cells.y())),
                     fmt::format("give it from {} to {} along each axis", min_cells, max_cells));
  }
  if (model.grid.spacing < min_spacing || model.grid.spacing > max_spacing) {
    throw InputError(
        where, fmt::format("a cell is {:.3g} m across", model.grid.spacing),
        fmt::format("make it from {} to {} m; domain.size is in metres", min_spacing, max_spacing));
  }
  warn_of_rounding(in_space(size), in_space(model.grid), warnings);
}

void check_water_memory(const Node& domain, const water::Model& model, double memory) {
  if (model.memory_bytes() > memory) {
    throw InputError(
        blame({&fineness_of(domain), &domain.at("size")}),
        fmt::format("the floor and its picture need {} of memory, and the run may use {}",
                    bytes_in_words(model.memory_bytes()), bytes_in_words(memory)),
        "use fewer cells, or a smaller output.picture_size");
  }
}

void read_behaviour(const Node& table, water::Model& model) {
  using water::Pressure;
  const std::map<std::string, Pressure> methods{{"multigrid", Pressure::multigrid},
                                                {"red-black", Pressure::red_black},
                                                {"jacobi", Pressure::jacobi}};
  model.carrier = table.at("carrier").vector();
  model.pressure = methods.at(table.at("pressure").text);
  model.center_dissipation = table.at("center_dissipation").number;
  model.edge_bleed = table.at("edge_bleed").number;
  model.noise = table.at("noise").number;
  model.dye_fade = table.at("dye_fade").number;
  model.bloom_fade = table.at("bloom_fade").number;
  model.confinement = table.at("confinement").number;
  model.shedding = table.at("shedding").number;
  model.hull_slip = table.at("hull_slip").number;
  model.wash = table.at("wash").number;
  model.ripple_speed = table.at("ripple_speed").number;
  model.ripple_damping = table.at("ripple_damping").number;
  model.ripple_coupling = table.at("ripple_coupling").number;
  model.has_foam = table.at("foam").boolean;
}

void check_water_step(const Node& root, const water::Model& model) {
  const auto require = [&](double count, int limit, std::string_view key, std::string_view what) {
    if (count <= limit) return;
    throw InputError(blame({&root.at("water").at(key), &root.at("time").at("step"),
                            &fineness_of(root.at("domain"))}),
                     fmt::format("water.{} takes {:.3g} {} a step, and the limit is {}", key, count,
                                 what, limit),
                     fmt::format("lower it, or use time.step = {}",
                                 rounded_down(model.time_step * (limit - 1) / count)));
  };
  require(norm(model.carrier) / model.unit_speed(), water::limits::max_carrier, "carrier", "cells");
  require(model.ripple_damping * model.time_step, water::limits::max_ripple_substeps,
          "ripple_damping", "substeps");
  require(model.ripple_substeps(), water::limits::max_ripple_substeps, "ripple_speed", "substeps");
}

Vec2 point_on_floor(const Node& point, const Grid2& grid) {
  if (grid.bounds().grown(grid.spacing / 2).contains(point.vector())) return point.vector();
  throw InputError(
      point.where(), point.path + " is off the floor",
      fmt::format("move it; the floor spans {}, in metres", span_in_words(grid.bounds())));
}

void read_hulls(Node& tables, ShapeReader shapes, water::Model& model,
                std::vector<std::string>& warnings) {
  for (Node& table : tables.children) {
    model.hulls.push_back({shapes.read(table), table.at("hollow").boolean});
    const Shape& shape = model.hulls.back().shape;
    check_placement(table, shape, model.grid);
    if (std::ranges::min(shape.placed({}).bounds().size().components) <
        (1 - rounding) * model.grid.spacing) {
      warnings.push_back(table.path + " is thinner than a cell, so water may pass through it");
    }
  }
}

void read_rowers_and_probes(const Node& root, water::Model& model,
                            std::vector<std::string>& warnings) {
  for (const Node& table : root.at("rower").children) {
    model.rowers.push_back({.center = point_on_floor(table.at("center"), model.grid),
                            .heading = radians(std::fmod(table.at("heading").number, 360)),
                            .reach = table.at("reach").number,
                            .period = table.at("period").number,
                            .delay = table.at("delay").number,
                            .power = table.at("power").number});
  }
  for (const Node& table : root.at("probe").children) {
    const Vec2 at = point_on_floor(table.at("at"), model.grid);
    model.probes.push_back({table.key, at});
    const auto buries = [&](const water::Hull& hull) {
      return (hull.shape.signed_distance(at) < 0) != hull.is_hollow;
    };
    if (std::ranges::any_of(model.hulls, buries))
      warnings.push_back(table.path + " is inside a hull");
  }
}

void read_input(Node& table, InputReader& inputs, water::Model& model, Case& result) {
  model.expiry = table.at("expiry").number;
  model.pointer_radius = table.at("radius").number;
  model.brush_width = table.at("brush").number;
  result.as<WaterCase>().tuio_timeout = table.at("tuio_timeout").number;
  std::vector<OscPort>& ports = result.as<WaterCase>().ports;
  for (const char* key : {"osc_port", "tuio_port"}) {
    const Node* port = table.find(key);
    if (port == nullptr || std::ranges::count(ports, int(port->number), &OscPort::number) > 0)
      continue;
    const Node& address = table.at("osc_address");
    result.takes_live_input = result.is_exclusive = true;
    ports.push_back({port->path, address.text, int(port->number), blame({port, &address})});
  }
  if (Node* path = table.find("path")) {
    Recording recording =
        read_recording(inputs.read(*path, max_recording_bytes), model.time_step, result.warnings);
    model.recording = std::move(recording.events);
    result.as<WaterCase>().unread_events = recording.dropped;
  }
}

}  // namespace

Case compile_water_case(Node& root, const Folder& folder, double memory) {
  Case result{.part = WaterCase(), .is_for_display = true};
  auto& part = result.as<WaterCase>();
  water::Model& model = part.model;
  model.precision = precision_of(root);
  model.time_step = root.at("time").at("step").number;
  read_floor(root.at("domain"), model, result.warnings);
  read_behaviour(root.at("water"), model);
  check_water_step(root, model);

  const Node& initial = root.at("initial");
  if (const Node* velocity = initial.find("velocity"))
    model.initial_velocity = velocity->vector_formula();
  model.initial_dye = initial.at("dye").formula();
  model.initial_height = initial.at("height").formula();

  InputReader inputs(folder, result.inputs);
  read_hulls(root.at("body"), ShapeReader(inputs), model, result.warnings);
  for (const Node& hull : root.at("body").children) part.hull_names.push_back(hull.key);
  read_rowers_and_probes(root, model, result.warnings);
  read_input(root.at("input"), inputs, model, result);
  result.timing = read_timing(root.at("time"), model.time_step, result.warnings);
  if (!model.recording.empty() && model.recording.front().step >= result.timing.steps) {
    result.warnings.push_back(
        fmt::format("the recording starts at t = {:.6g} s, after the run has ended",
                    double(model.recording.front().step) * model.time_step));
  }

  const Node& output = root.at("output");
  result.output = read_schedules(output, model.time_step);
  result.output.video = output.at("video").boolean;
  part.records_events = output.at("events").boolean;
  read_look(root, inputs, model);
  check_water_memory(root.at("domain"), model, memory);
  result.discretisation =
      Case::Discretisation::of(model.grid, model.size(), model.time_step, model);
  return result;
}

}  // namespace wakeline::cases
