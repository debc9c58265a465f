#include "wakeline/lattice/case/resolution.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "wakeline/lattice/case/limits.hpp"
#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/lattice/case/validity.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

namespace limits = lattice::limits;

int fewest_cells(const Grid3& grid, int axis) { return grid.periodic[axis] ? 2 : 3; }

double fewest_cells_across(const lattice::Body& body) {
  return body.motion ? limits::min_moving_size : min_body_cells;
}

/// The limits on a model's spacing: memory from below, the domain and the bodies from above, and
/// the relaxation time from both sides.
class Resolution {
 public:
  /// Spacings are those of one `level`.
  Resolution(const Node& root, const lattice::Model& whole, int level, double memory)
      : root_(root),
        whole_(whole),
        model_(whole.on_level(level)),
        memory_(memory),
        size_(root.at("domain").at("size")),
        given_(whole.stream
                   ? root.at("stream").at("cells")
                   : root.at("domain").at(root.at("domain").find("cells") ? "cells" : "spacing")) {}

  void check_memory() const {
    if (fits(whole_)) return;
    if (!whole_.nests.empty()) {
      throw InputError(
          blame({&given_, &root_.at("refine")}),
          fmt::format("the {} levels need {} of memory, and the run may use {}",
                      whole_.finest_level() + 1, bytes_in_words(whole_.memory_bytes()),
                      bytes_in_words(memory_)),
          fmt::format("use {}{}", setting(finest()), whole_.stream ? "" : ", or smaller boxes"));
    }
    std::vector<double> cells;
    cells.reserve(size_.children.size());
    for (const Node& side : size_.children)
      cells.push_back(std::round(side.number / model_.grid.spacing));
    const std::string fault =
        std::ranges::max(model_.grid.cells) > max_cells_along_axis
            ? fmt::format("is over the limit of {} along an axis", max_cells_along_axis)
            : fmt::format("needs {} of memory, and the run may use {}",
                          bytes_in_words(model_.memory_bytes()), bytes_in_words(memory_));
    throw InputError(blame({&given_, &size_}),
                     fmt::format("a grid of {:.10g} cells {}", fmt::join(cells, " × "), fault),
                     fmt::format("the finest grid that fits has {}", setting(finest())));
  }

  void check_domain(std::vector<std::string>& warnings) const {
    const Grid3& grid = model_.grid;
    for (int axis = 0; axis < model_.dimensions(); ++axis) {
      if (grid.cells[axis] >= fewest_cells(grid, axis)) continue;
      throw InputError(blame({&given_, &size_}),
                       fmt::format("the domain needs at least {} cells along {}, and has {}",
                                   fewest_cells(grid, axis), "xyz"[axis], grid.cells[axis]),
                       fmt::format("use {}, or a finer one", setting(coarsest())));
    }
    warn_of_rounding(size_.vector3(), grid, warnings);
  }

  void check_body(const Node& table, const lattice::Body& body,
                  std::vector<std::string>& warnings) const {
    const double cells = body.length() / model_.grid.spacing * (1 + rounding);
    if (cells >= coarse_body_cells) return;
    const std::string across =
        fmt::format("{} is {} cells across", table.path, rounded_down(cells));
    const double better = rounded_down(body.length() / coarse_body_cells);
    if (cells >= fewest_cells_across(body)) {
      warnings.push_back(fmt::format("{}, so its loads will be rough; {} gives it {}", across,
                                     setting(better), coarse_body_cells));
      return;
    }
    const auto sizing = std::ranges::find_if(table.children, [](const Node& entry) {
      return std::ranges::count(std::array{"diameter", "size", "points", "width", "chord", "scale"},
                                entry.key) > 0;
    });
    throw InputError(
        blame({sizing != table.children.end() ? &*sizing : &table.at("path"), &given_}),
        fmt::format("{}, too small for the grid; the least is {}{}", across,
                    fewest_cells_across(body), body.motion ? " for a moving body" : ""),
        fmt::format("use {}, or a finer one; {} gives it {} cells{}", setting(coarsest()),
                    model_.setting.patch.level > 0 ? setting(better) : fmt::to_string(better),
                    coarse_body_cells,
                    body.shape.mesh() != nullptr
                        ? "; or, " + scale_advice(table, body.shape, model_.grid)
                        : ""));
  }

  void check_relaxation_time() const {
    const double time = model_.relaxation_time();
    const double least = model_.least_relaxation_time(is_central(model_.collision));
    const double allowed = std::clamp(time, least, limits::max_relaxation_time);
    if (std::abs(time - allowed) <= rounding * (allowed - 0.5)) return;

    const Node& viscosity = viscosity_of(root_.at("fluid"));
    throw InputError(
        blame({&viscosity, &given_, &root_.at("lattice").at("speed")}),
        fmt::format("the relaxation time is {:.6g}, outside {} to {}: at Re = {:.4g} the grid is "
                    "too {} for lattice.speed = {}",
                    time, least, limits::max_relaxation_time, model_.reynolds(),
                    time < allowed ? "coarse" : "fine", model_.lattice_speed),
        relaxation_remedy(allowed - 0.5) +
            (time < least && least == limits::min_relaxation_time
                 ? "; lattice.collision = \"central-moment\" goes lower"
                 : ""));
  }

  void refuse_if_hopeless() const {
    const double thickness = thinnest_layer(model_), needed = thickness / least_layer_cells;
    if (model_.relaxation_time() >= limits::min_relaxation_time - rounding ||
        model_.grid.spacing <= needed * (1 + rounding))
      return;
    const double reynolds = model_.reynolds() * squared(needed / model_.grid.spacing);
    throw InputError(
        blame({&viscosity_of(root_.at("fluid")), &given_}),
        fmt::format("at Re = {:.4g} the grid is too coarse: the boundary layer is {} cells thick, "
                    "and needs {}",
                    model_.reynolds(), to_digits(thickness / model_.grid.spacing, 2),
                    least_layer_cells),
        fmt::format(
            "{}, or check the viscosity and its units, as this grid resolves Re = {} or less; "
            "lattice.collision = \"central-moment\" runs it as it is, for a picture and not for "
            "loads",
            needed >= finest()
                ? "use " + setting(rounded_down(needed))
                : "no grid that fits in memory resolves it; lower the speed or the size",
            rounded_down(reynolds)));
  }

 private:
  bool fits(const lattice::Model& model) const {
    return std::ranges::max(model.grid.cells) <= max_cells_along_axis &&
           model.memory_bytes() <= memory_;
  }

  double finest() const {
    if (!whole_.nests.empty())  // with some room, as boxes are rounded outward
      return model_.grid.spacing *
             std::pow(1.2 * whole_.memory_bytes() / memory_, 1.0 / model_.dimensions());
    lattice::Model trial = model_;
    double enough = std::ranges::max(size_.vector3().components);
    double too_fine = enough / (2.0 * max_cells_along_axis);
    while (enough > too_fine * 1.0001) {
      trial.grid.spacing = std::sqrt(enough * too_fine);
      trial.grid.cells = cell_counts(size_.vector3(), trial.grid.spacing);
      trial.grid.cells[2] = model_.is_plane() ? 1 : std::max(trial.grid.cells[2], 2);
      (fits(trial) ? enough : too_fine) = trial.grid.spacing;
    }
    return rounded_up(enough);
  }

  double coarsest() const {
    double spacing = INFINITY;
    for (int axis = 0; axis < model_.dimensions(); ++axis)
      spacing = std::min(spacing, size_.vector3()[axis] / fewest_cells(model_.grid, axis));
    for (const lattice::Body& body : model_.bodies) {
      spacing = std::min(spacing, body.length() / fewest_cells_across(body));
    }
    return rounded_down(spacing);
  }

  std::string setting(double spacing) const {
    return setting_for(model_, spacing) +
           (given_.path == "domain.cells" ? " (in place of domain.cells)" : "");
  }

  /// How to bring the relaxation time to 0.5 + `excess`. The excess is 3 ν lattice_speed /
  /// (reference_speed spacing), so it depends on the two settings only through their ratio.
  std::string relaxation_remedy(double excess) const {
    const double ratio = excess * model_.reference_speed / (3 * model_.viscosity);
    const bool too_low = ratio > model_.lattice_speed / model_.grid.spacing;
    const auto round_speed = too_low ? rounded_up : rounded_down;
    const auto round_other = too_low ? rounded_down : rounded_up;
    const auto spacing_at = [&](double speed) { return round_other(speed / ratio); };
    const double bound = too_low ? finest() : coarsest();
    const auto usable = [&](double spacing) {
      return too_low ? spacing >= bound : spacing <= bound;
    };
    const double extreme_speed = too_low ? limits::max_lattice_speed : limits::min_lattice_speed;

    std::string options;
    if (const double spacing = spacing_at(model_.lattice_speed); usable(spacing)) {
      options = "use " + setting(spacing);
    }
    if (const double speed = round_speed(ratio * model_.grid.spacing);
        too_low ? speed <= extreme_speed : speed >= extreme_speed) {
      options += fmt::format("{}use lattice.speed = {}", options.empty() ? "" : ", or ", speed);
    } else if (const double spacing = spacing_at(extreme_speed);
               usable(spacing) && extreme_speed != model_.lattice_speed) {
      options += fmt::format("{}use lattice.speed = {} with {}", options.empty() ? "" : ", or ",
                             extreme_speed, setting(spacing));
    }
    if (!options.empty()) return options;

    const double reynolds = model_.reynolds() * model_.lattice_speed / model_.grid.spacing / ratio;
    return fmt::format(
        "no grid that {} reaches this Reynolds number, so check the viscosity and its units; on "
        "this grid, use fluid.reynolds = {} or {}",
        too_low ? "fits in memory" : "resolves the domain and its bodies", round_other(reynolds),
        too_low ? "less" : "more");
  }

  const Node& root_;
  const lattice::Model& whole_;
  lattice::Model model_;
  double memory_;
  const Node& size_;
  const Node& given_;  ///< domain.spacing, domain.cells or stream.cells
};

}  // namespace

std::string setting_for(const lattice::Model& model, double spacing) {
  if (model.stream)
    return fmt::format("stream.cells = {}",
                       std::ceil(model.reference_length / spacing * (1 - rounding)));
  return fmt::format("domain.spacing = {}",
                     rounded_down(spacing * model.substeps() * (1 + rounding)));
}

bool check_resolution(const Node& root, const lattice::Model& model, double memory,
                      std::vector<std::string>& warnings, Faults& faults) {
  std::vector<Resolution> levels;
  for (int level = 0; level <= model.finest_level(); ++level)
    levels.emplace_back(root, model, level, memory);
  const bool is_usable = faults.passes([&] {
    levels.front().check_domain(warnings);
    levels.front().check_memory();
  });
  if (!is_usable) return false;
  for (const lattice::Body& body : model.bodies)
    faults.passes([&] {
      levels[model.level_of(body)].check_body(root.at("body").at(body.name), body, warnings);
    });
  return true;
}

void check_relaxation_time(const Node& root, const lattice::Model& model, double memory) {
  Resolution(root, model, model.finest_level(), memory).check_relaxation_time();
}

void refuse_if_hopeless(const Node& root, const lattice::Model& model, double memory) {
  Resolution(root, model, model.finest_level(), memory).refuse_if_hopeless();
}

}  // namespace wakeline::cases
