#include "wakeline/lattice/case/stream.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/refinement.hpp"
#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// How a tunnel is proportioned. Lengths are in a body's wake_width, unless it says otherwise.
struct Proportions {
  double reach;         ///< from the bodies to the sides, in the sum of their sizes
  int reach_cells;      ///< the least number of the coarsest cells in that
  double margin;        ///< of the finest box around a body. It doubles from level to level.
  double wake;          ///< of the finest box behind it, likewise
  double body_cells;    ///< across a body
  double layer_cells;   ///< across its boundary layer
  double eddy_updates;  ///< of cells in a step of the finest level, if that layer is not resolved
  double longest_run;   ///< in the time that the stream takes to pass a width
  Vec3 scene;           ///< ahead of the bodies, behind them and beside them
};

// A plane body's effect falls with the distance, and a solid's with its square.
constexpr Proportions in_a_plane{256, 96, 0.75, 2.5, 32, 2, 2e5, 600, {2.5, 15, 3.5}};
constexpr Proportions over_a_span{64, 48, 0.3, 1.5, 24, 1.5, 1e6, 300, {2, 10, 2.5}};
constexpr Proportions around_solids{16, 12, 0.3, 1.25, 24, 1.5, 1e6, 300, {1.5, 7, 2}};

/// In cells of its level: a control volume fits between a body and its box.
constexpr double least_margin_cells = 13;
/// Loads are recorded at the steps of the coarsest level, which must so be short beside a cycle of
/// shedding.
constexpr double coarsest_cell = 2;
/// In slow flow, a body is felt over many times the length ν / U.
constexpr double viscous_reach = 100, farthest_reach = 4096;
/// A fixed ground is a board, as in a wind tunnel, that reaches this far ahead of the bodies,
/// behind them and beside them. On coarser cells it would grow a boundary layer as thick as those.
constexpr Vec3 ground_board{1, 10, 3};
constexpr double usual_mean_tolerance = 0.005;

const Proportions& proportions_of(const Node& root, const lattice::Model& model) {
  return model.is_plane()                            ? in_a_plane
         : root.at("stream").find("span") != nullptr ? over_a_span
                                                     : around_solids;
}

/// The least extent across the stream, but no less than a quarter of that along it.
double wake_width(const lattice::Body& body) {
  const Vec3 size = body.shape.bounds().size();
  return std::max(std::min(size.y(), size.z()), size.x() / 4);
}

double widest_wake(const lattice::Model& model) {
  return wake_width(std::ranges::max(model.bodies, {}, wake_width));
}

Box3 joint_sweep(const lattice::Model& model) {
  Box3 all = sweep_of(model.bodies.front());
  for (const lattice::Body& body : model.bodies) all = all.joined(sweep_of(body));
  return all;
}

/// The bodies, and so many widths ahead of them, behind them and beside them.
Box3 around_bodies(const lattice::Model& model, const Vec3& widths) {
  const Box3 bodies = joint_sweep(model);
  const Vec3 room = widest_wake(model) * widths;
  return {bodies.low - Vec3{room[0], room[2], room[2]},
          bodies.high + Vec3{room[1], room[2], room[2]}};
}

bool has_ground(const Node& root) { return root.at("stream").at("ground").text != "none"; }

/// What the reader takes for given by the user is placed where [stream] is.
void set_table(Node& parent, std::string_view name, const std::string& toml, const Node& stream) {
  parent.set(name, parse_toml_value(toml, stream).value());
}

/// All the open sides but the inlet let sound and the displaced fluid out.
std::string sides_of(const Node& root, const lattice::Model& model) {
  const Node& stream = root.at("stream");
  const double speed = stream.at("speed").number;
  const int upward = model.dimensions() - 1;
  std::string sides = fmt::format(R"({{x_min = {{type = "inlet", speed = {}}})", speed);
  for (int number = 1; number < (stream.find("span") != nullptr ? 4 : model.sides()); ++number) {
    std::string side = R"(type = "outlet")";
    if (has_ground(root) && number == Side{upward, false}.number()) {
      const Box3 board = around_bodies(model, ground_board);
      const std::string is_off =
          fmt::format("abs(x - ({})) > {}", board.center().x(), board.size().x() / 2) +
          (model.is_plane()
               ? ""
               : fmt::format(" || abs(y - ({})) > {}", board.center().y(), board.size().y() / 2));
      side = fmt::format(R"(type = "wall", velocity = [{}, 0{}])",
                         stream.at("ground").text == "moving"
                             ? fmt::to_string(speed)
                             : fmt::format(R"("{} ? {} : 0")", is_off, speed),
                         model.is_plane() ? "" : ", 0");
    }
    sides += fmt::format(", {} = {{{}}}", Side::numbered(number).name(), side);
  }
  return sides + "}";
}

/// The domain and its patches, for a spacing of the finest level.
lattice::Model tunnel_for(const Node& root, lattice::Model model, double spacing) {
  const Proportions& shape = proportions_of(root, model);
  const Node* span = root.at("stream").find("span");
  const int upward = model.dimensions() - 1, axes = span != nullptr ? 2 : upward + 1;
  const Box3 bodies = joint_sweep(model);
  const auto longest_side = [&](const Box3& box) {
    const Vec3 size = box.size();
    return std::ranges::max(std::span(size.components).first(axes));
  };
  const double viscous_length = model.viscosity / root.at("stream").at("speed").number;
  double sizes = 0, coarsest = INFINITY;
  for (const lattice::Body& body : model.bodies) {
    sizes += longest_side(body.shape.bounds());
    coarsest = std::min(
        coarsest, coarsest_cell * std::max({wake_width(body), body.length() / 2, viscous_length}));
  }
  const double extent = std::min(sizes, longest_side(bodies));
  const double reach =
      clamped(viscous_reach * viscous_length, shape.reach * extent, farthest_reach * extent) +
      longest_side(bodies) - extent;
  // A period needs a few cells, and a whole number of them.
  coarsest = std::min(
      {coarsest, reach / shape.reach_cells, span != nullptr ? span->number / 3 : INFINITY});
  const int depth = std::max(int(std::floor(std::log2(coarsest / spacing) + rounding)), 0);

  Grid3& grid = model.grid = {{1, 1, 1}, std::ldexp(spacing, depth), {false, false, axes == 2}};
  if (span != nullptr) {
    grid.cells[2] = std::max(2, int(std::ceil(span->number / grid.spacing - rounding)));
    grid.spacing = span->number / grid.cells[2];
    grid.origin[2] = -span->number / 2;
  }
  const double hair = std::pow(10, std::floor(std::log10(extent)) - 6);  // keeps the numbers short
  const int half = int(std::ceil(reach / grid.spacing - rounding));
  for (int axis = 0; axis < axes; ++axis) {
    const bool stands = has_ground(root) && axis == upward;
    grid.cells[axis] = stands ? half + int(bodies.high[axis] / grid.spacing) : 2 * half;
    grid.origin[axis] =
        stands ? 0 : std::round(bodies.center()[axis] / hair) * hair - half * grid.spacing;
    if (stands) model.boundaries[Side{axis, false}.number()].type = lattice::Boundary::Type::wall;
  }

  std::vector<Refinement> boxes;
  for (const lattice::Body& body : model.bodies) {
    for (int level = depth; level > 0; --level) {
      const double scale = std::ldexp(wake_width(body), depth - level),
                   margin = std::max(shape.margin * scale,
                                     least_margin_cells * std::ldexp(grid.spacing, -level));
      // A path need not pass through where the case places the body.
      Box3 box = sweep_of(body).joined(body.shape.bounds()).grown(margin);
      box.high[0] += std::max(shape.wake * scale - margin, 0.0);
      if (root.at("stream").at("ground").text == "fixed" && box.low[upward] <= 0)
        box.low[0] =
            std::min(box.low[0], sweep_of(body).low.x() - ground_board[0] * wake_width(body) -
                                     least_margin_cells * std::ldexp(grid.spacing, -level) / 2);
      // A line of cells is stepped in packs of 16 with one to spare, so the rest of the last is
      // free.
      const Grid3 parent = refined(grid, level - 1);
      Block cells = cells_around(parent, box);
      cells.high[0] += 7 - cells.size(0) % 8;
      boxes.push_back({bounds_of(parent, cells), level});
    }
  }
  model.nests = nests_around(model, boxes);
  return model;
}

double finest_spacing(const lattice::Model& model) {
  return std::ldexp(model.grid.spacing, -model.finest_level());
}

/// The most across the reference length, for so many `updates` in a step of the finest level.
int cells_for_eddies(const Node& root, const lattice::Model& model, double updates) {
  int cells = 16;
  for (int more = 24; more < 10'000; more += 8 * (1 + more / 128)) {
    const lattice::Model tunnel = tunnel_for(root, model, model.reference_length / more);
    if (std::ldexp(tunnel.cell_updates(), -tunnel.finest_level()) > updates) break;
    cells = more;
  }
  return cells;
}

/// A flow that memory cannot resolve is left at a size that runs within an hour.
lattice::Model default_tunnel(const Node& root, const lattice::Model& model, double memory) {
  const Proportions& shape = proportions_of(root, model);
  const double wanted = wanted_spacing(root, model);
  // Far beyond any memory, the cells of a level would not fit an int.
  if (model.reference_length / wanted < 1e4) {
    lattice::Model resolved = tunnel_for(root, model, wanted);
    if (resolved.memory_bytes() <= memory / 2) return resolved;
  }
  return tunnel_for(root, model,
                    model.reference_length /
                        cells_for_eddies(root, model, std::min(shape.eddy_updates, memory / 1000)));
}

void write_layout(Node& root, const lattice::Model& tunnel) {
  const Node stream = root.at("stream");
  const Grid3& grid = tunnel.grid;
  const auto vector = [&](Vec3 value) {
    for (double& x : value.components) x = std::abs(x) < rounding * grid.spacing ? 0 : x;
    return vector_in_words(value, grid, "{:.14g}");
  };
  set_table(root, "domain",
            fmt::format("{{size = {}, spacing = {:.14g}, origin = {}, periodic = [{}]}}",
                        vector(grid.bounds().size()), grid.spacing, vector(grid.origin),
                        stream.find("span") != nullptr ? R"("z")" : ""),
            stream);
  std::vector<int> boxes(tunnel.finest_level() + 1);
  for (const Patch& patch : tunnel.nests) {
    const int count = ++boxes[patch.level];
    set_table(
        root.at("refine"),
        fmt::format("level-{}{}", patch.level, count > 1 ? fmt::format("-{}", count) : ""),
        fmt::format("{{center = {}, size = {}, level = {}}}", vector(patch.grid.bounds().center()),
                    vector(patch.grid.bounds().size()), patch.level),
        stream);
  }
}

void require_a_tunnel(const Node& root, int dimensions) {
  const Node& stream = root.at("stream");
  if (root.at("body").children.empty())
    throw InputError(stream.where(), "the stream has no body to be laid out around",
                     "add a [body.NAME]");
  if (!root.at("boundary").children.empty())
    throw InputError(root.at("boundary").where(), "a stream makes its own sides",
                     "remove [boundary], or give a [domain] in place of [stream]");
  if (root.find("domain") == nullptr && !root.at("refine").children.empty())
    throw InputError(root.at("refine").where(), "a stream makes its own boxes",
                     "remove [refine], or change the boxes in the case.toml of a run");
  if (stream.find("span") != nullptr && has_ground(root))
    throw InputError(stream.at("ground").where(),
                     "a stream that repeats along z has no ground at z = 0",
                     "remove stream.span, and give the bodies a span");
  for (const Node& body : root.at("body").children) {
    if (body.at("hollow").boolean)
      throw InputError(body.at("hollow").where(),
                       body.path + " is hollow, but a stream flows around its bodies",
                       "give a [domain] and its [boundary] in place of [stream]");
    if (dimensions == 3 && is_outline(body) && body.find("span") == nullptr &&
        (stream.find("span") == nullptr || body.find("axis") != nullptr))
      throw InputError(body.where(),
                       body.path + " is an outline with no end, in a stream in three dimensions",
                       "give it a span");
  }
}

}  // namespace

Grid3 open_space(Node& root, int dimensions) {
  require_a_tunnel(root, dimensions);
  for (Node& body : root.at("body").children) {
    if (body.find("center") == nullptr && body.at("shape").text != "mesh")
      body.set_vector("center", std::vector<double>(dimensions));
  }
  constexpr double far = 1e12;
  return {{2, 2, dimensions - 1}, far, {}, {-far, -far, dimensions == 2 ? 0 : -far}};
}

void complete_stream(Node& root, lattice::Model& model, std::vector<std::string>& chosen_keys) {
  const Node stream = root.at("stream");
  Node& reference = root.at("reference");
  if (reference.find("speed") == nullptr) reference.set_number("speed", stream.at("speed").number);
  if (reference.find("length") == nullptr) {
    double longest = 0;
    for (const lattice::Body& body : model.bodies) {
      const Node* given = length_of(root.at("body").at(body.name));
      longest = std::max(longest, given != nullptr ? given->number : to_digits(body.length(), 6));
    }
    reference.set_number("length", longest);
  }
  read_scales(root, model);

  if (root.find("time") == nullptr) set_table(root, "time", "{}", stream);
  Node& time = root.at("time");
  if (time.find("end") != nullptr || time.find("steps") != nullptr) return;
  const double speed = stream.at("speed").number,
               passage = std::max(widest_wake(model), model.viscosity / speed) / speed;
  time.set_number("end", to_digits(time.number_or("average_from", 0) +
                                       proportions_of(root, model).longest_run * passage,
                                   3));
  if (time.find("mean_tolerance") == nullptr && time.find("steady_tolerance") == nullptr) {
    time.set_number("mean_tolerance", usual_mean_tolerance);
    chosen_keys.emplace_back("time.mean_tolerance");
  }
}

double wanted_spacing(const Node& root, const lattice::Model& model) {
  if (const Node* cells = root.at("stream").find("cells"))
    return model.reference_length / cells->number;
  const Proportions& shape = proportions_of(root, model);
  double spacing = INFINITY;
  for (const lattice::Body& body : model.bodies) {
    const double across = width_in_domain(body, model),
                 speed = std::max(model.reference_speed, root.at("stream").at("speed").number);
    spacing = std::min({spacing, std::min(across, 2 * wake_width(body)) / shape.body_cells,
                        std::sqrt(model.viscosity * across / speed) / shape.layer_cells});
  }
  // The area of a shadow is good to a thousandth.
  return model.reference_length / (2 * std::ceil(model.reference_length / spacing / 2 - 1e-2));
}

void lay_out_stream(Node& root, const lattice::Model& model, double memory, Case& result) {
  if (const Node* span = root.at("stream").find("span");
      span != nullptr && span->number < widest_wake(model) * (1 - rounding)) {
    throw InputError(
        span->where(),
        "stream.span is less than a body's width, and leaves the flow no room along z",
        fmt::format("use {:.3g} or more, or remove it for a plane flow", 3 * widest_wake(model)));
  }
  for (const lattice::Body& body : model.bodies) {
    const Box3 box = body.shape.bounds();
    const double buried = -box.low[model.dimensions() - 1] / box.size()[model.dimensions() - 1];
    if (has_ground(root) && buried > 0.1)
      result.warnings.push_back(
          fmt::format("{:.0f} % of the height of body \"{}\" is under the ground; unless that is "
                      "meant, give it a higher center",
                      100 * std::min(buried, 1.0), body.name));
  }
  if (has_ground(root) && joint_sweep(model).high[model.dimensions() - 1] <= 0) {
    throw InputError(root.at("stream").at("ground").where(), "the bodies lie under the ground",
                     fmt::format("give them a center above {} = 0", model.is_plane() ? 'y' : 'z'));
  }
  result.as<LatticeCase>().model.stream = {around_bodies(model, proportions_of(root, model).scene),
                                           widest_wake(model)};
  set_table(root, "boundary", sides_of(root, model), Node(root.at("stream")));
  if (root.find("domain") != nullptr) return;

  const bool has_cells = root.at("stream").find("cells") != nullptr;
  const lattice::Model tunnel = has_cells ? tunnel_for(root, model, wanted_spacing(root, model))
                                          : default_tunnel(root, model, memory);
  write_layout(root, tunnel);
  if (!has_cells) result.chosen_keys.emplace_back("stream.cells");
  result.chosen_keys.insert(result.chosen_keys.end(), {"domain", "refine"});
}

void check_layout(Node& root, const lattice::Model& model) {
  Node& stream = root.at("stream");
  const double cells = model.reference_length / finest_spacing(model);
  const auto require = [&](bool holds, const Node& key) {
    if (holds) return;
    throw InputError(key.where(), key.path + " does not fit the [domain] that the case gives",
                     "remove [domain] and [refine], so that the stream lays them out anew");
  };
  // A span is rounded to whole cells by making those finer.
  const double ratio = cells / stream.number_or("cells", cells);
  if (const Node* given = stream.find("cells"))
    require(ratio > 1 - 1e-6 && ratio < (stream.find("span") != nullptr ? 1.34 : 1 + 1e-6), *given);
  require(!has_ground(root) || model.grid.origin[model.dimensions() - 1] == 0, stream.at("ground"));
  if (const Node* span = stream.find("span"))
    require(std::abs(model.grid.bounds().size().z() / span->number - 1) < 1e-6, *span);
  stream.set_number("cells", to_digits(cells, 12));
}

}  // namespace wakeline::cases
