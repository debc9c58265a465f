// Wakes in the turbulent inflow of a precursor.
#include <fmt/format.h>

#include <map>

#include "wakeline/validation/interface_steps.hpp"
#include "wakeline/validation/precursor.hpp"
#include "wakeline/validation/published_wakes.hpp"

namespace wakeline {
namespace {

constexpr Vec3 deep_box{3200, 1600, 1000};

struct Estimate {
  double mean, standard_error;

  static Estimate of(const Statistics& samples) {
    return {samples.mean(), samples.standard_deviation() / std::sqrt(double(samples.count() - 1))};
  }
};

std::string disk_at(int number, Vec2 place, double thrust_coefficient, double yaw) {
  return fmt::format(
      "turbine.t{}={{model=disk, hub=[{}, {}, {}], diameter={}, thrust_coefficient={}, yaw={}}}",
      number, place.x(), place.y(), Precursor::hub_height, Precursor::diameter, thrust_coefficient,
      yaw);
}

/// To a diameter. A nest halves them from 3 diameters before its turbine to 10.5 behind.
struct Cells {
  int count;
  bool are_nested = false;
};

/// Turbines side by side, four diameters apart or more, so that each is a sample of one wake.
struct Abreast {
  std::vector<NumberTable> lines;
  Statistics intensity;
  InterfaceSteps interfaces;

  Abreast(const Precursor& precursor, Cells cells, double thrust_coefficient, double yaw = 0) {
    constexpr double diameter = Precursor::diameter;
    const double width = precursor.setting().size.y();
    const int count = int(width / (4 * diameter));
    std::vector<std::string> overrides{"output.wake_distances=[5, 7, 10]"};
    for (int n = 0; n < count; ++n) {
      const Vec2 place{4 * diameter, (n + 0.5) * width / count};
      overrides.push_back(disk_at(n, place, thrust_coefficient, yaw));
      if (!cells.are_nested) continue;
      overrides.push_back(fmt::format("refine.t{}={{center=[{}, {}, 0], size=[{}, {}, {}]}}", n,
                                      7.75 * diameter, place.y(), 13.5 * diameter, 3 * diameter,
                                      5 * diameter));
    }
    const double spacing = diameter / cells.count;
    StepObserver observe;
    if (cells.are_nested) {
      overrides.push_back(fmt::format("time.step={:.3g}", precursor.time_step(spacing / 2)));
      observe = [&](const Engine& engine) { interfaces.observe(engine); };
    }
    const Outcome outcome = precursor.feed(15 * diameter, spacing, overrides, observe);
    for (int n = 0; n < count; ++n) {
      lines.push_back(outcome.table(fmt::format("wakes/t{}", n)));
      intensity.add(outcome.number(fmt::format("/turbines/t{}/turbulence_intensity", n)));
    }
  }
};

/// A deficit is against the same place in the same inflow with no thrust. A line ahead of the rotor
/// would add the ambient wind's own change along the box, which is a tenth of a far wake.
class Wakes {
 public:
  Wakes(const Precursor& precursor, Cells cells)
      : precursor_(precursor),
        cells_(cells),
        free_(precursor, cells, 0),
        waked_(precursor, cells, thrust_coefficient) {}

  Wakes yawed(double yaw) const {
    Wakes turned = *this;
    turned.waked_ = Abreast(precursor_, cells_, thrust_coefficient, yaw);
    return turned;
  }

  const InterfaceSteps& interfaces() const { return free_.interfaces; }
  double intensity() const { return free_.intensity.mean(); }

  /// Of the mean of the turbines' deficits, at hub height.
  Estimate peak(double distance) const {
    const std::map<double, Statistics> all = deficits(distance);
    const auto mean = [](const auto& entry) { return entry.second.mean(); };
    return Estimate::of(std::ranges::max_element(all, {}, mean)->second);
  }

  /// To the right, in diameters: the centroid of the deficit over half its peak.
  double deflection(double distance) const {
    const double half = peak(distance).mean / 2;
    double moment = 0, sum = 0;
    for (const auto& [leftward, deficit] : deficits(distance)) {
      moment -= leftward * std::max(deficit.mean() - half, 0.0);
      sum += std::max(deficit.mean() - half, 0.0);
    }
    return moment / sum;
  }

 private:
  static constexpr double thrust_coefficient = 0.8;

  /// By distance to the left.
  std::map<double, Statistics> deficits(double distance) const {
    std::map<double, Statistics> all;
    for (std::size_t turbine = 0; turbine < waked_.lines.size(); ++turbine) {
      const NumberTable& lines = waked_.lines[turbine];
      const auto downwind = lines.column("downwind"), leftward = lines.column("leftward"),
                 upward = lines.column("upward"), speeds = lines.column("mean"),
                 free_speeds = free_.lines[turbine].column("mean");
      for (std::size_t n = 0; n < speeds.size(); ++n) {
        if (downwind[n] == distance && upward[n] == 0)
          all[leftward[n]].add((free_speeds[n] - speeds[n]) / precursor_.setting().speed);
      }
    }
    return all;
  }

  const Precursor& precursor_;
  Cells cells_;
  Abreast free_, waked_;
};

/// The range is widened by a `share` of itself, and by a number of standard `errors`.
void judge_deficits(const std::string& label, const Wakes& wakes, const PublishedWake& published,
                    double share, double errors, Comparisons& comparisons) {
  comparisons.push_back({label + ": intensity", wakes.intensity()});
  for (std::size_t n = 0; n < wake_distances.size(); ++n) {
    const auto [peak, error] = wakes.peak(wake_distances[n]);
    comparisons.push_back(within(fmt::format("  peak deficit at {} D", wake_distances[n]), peak,
                                 (1 - share) * published.lowest[n] - errors * error,
                                 (1 + share) * published.highest[n] + errors * error));
    comparisons.push_back(share == 0 ? within("    its standard error", error, 0, 0.02)
                                     : Comparison{"    its standard error", error});
  }
}

/// Yaw is against Bastankhah & Porté-Agel (2016), with an intensity of 0.094.
Comparisons single_wake(CaseRunner& run) {
  const Precursor precursor(run, {deep_box, farmland.roughness, 9, 1500});
  Comparisons comparisons = precursor.surface_layer();
  const Wakes straight(precursor, {8}), yawed = straight.yawed(20);
  judge_deficits("8 cells", straight, farmland, 0.15, 0, comparisons);
  judge_deficits("16 cells", Wakes(precursor, {16}), farmland, 0, 1, comparisons);
  for (const auto& [distance, deflection] : {std::pair{5.0, 0.25}, {7.0, 0.30}, {10.0, 0.35}}) {
    comparisons.push_back({fmt::format("yawed: centre at {} D", distance),
                           yawed.deflection(distance) - straight.deflection(distance), deflection,
                           0.1, absolute});
  }
  return comparisons;
}

/// The bounds are those of single_wake's fine grid.
Comparisons nested_wake(CaseRunner& run) {
  const Precursor precursor(run, {deep_box, farmland.roughness, 9, 1500});
  const Wakes wakes(precursor, {8, true});
  Comparisons comparisons = wakes.interfaces().steps(30, 110);
  judge_deficits("16 cells in 8", wakes, farmland, 0, 1, comparisons);
  return comparisons;
}

/// The rough ground's range is the narrowest, so it needs the longest record.
Comparisons wake_and_roughness(CaseRunner& run) {
  Comparisons comparisons;
  for (const auto& [published, duration] : {std::pair{rough_land, 3000.0}, {smooth_land, 1200.0}}) {
    const Precursor precursor(run, {deep_box, published.roughness, 9, duration});
    judge_deficits(fmt::format("z0 = {} m", published.roughness), Wakes(precursor, {8}), published,
                   0.15, 0, comparisons);
  }
  return comparisons;
}

/// Half the depth and half the record, so it allows two standard errors.
Comparisons short_wake(CaseRunner& run) {
  const Precursor precursor(run, {{1600, 960, 500}, farmland.roughness, 9, 700});
  Comparisons comparisons = precursor.surface_layer();
  judge_deficits("8 cells", Wakes(precursor, {8}), farmland, 0.15, 2, comparisons);
  return comparisons;
}

/// The share of the measurements at 270 ± 2.5° whose true direction was between two angles from
/// it, to either side. The scatter is van der Laan et al.'s (2015), in the middle of the farm.
double share_of_directions(double low, double high) {
  const double scatter = std::hypot(2.1 + 0.00035 * 2500, 2.5);
  constexpr int parts = 50;
  double sum = 0;
  for (int n = 0; n < parts; ++n) {
    const double measured = 5 * ((n + 0.5) / parts - 0.5);
    const auto below = [&](double angle) {
      return std::erf((angle - measured) / (std::numbers::sqrt2 * scatter));
    };
    sum += below(high) - below(low);
  }
  return sum / parts;
}

/// Three rows in a periodic box make a farm of endless width. Its layout turns, and the wind stays.
/// The ground is the published one with the measured intensity of 0.07, which the sea's own lacks.
Comparisons row_of_ten(CaseRunner& run) {
  constexpr double apart = 7 * Precursor::diameter, ahead = 3 * Precursor::diameter;
  constexpr int rows = 3, places = 10;
  constexpr double width = rows * apart;
  const Precursor precursor(run,
                            {{deep_box.x(), width, deep_box.z()}, smooth_land.roughness, 8, 1600});
  std::array<double, places> powers{};
  Statistics intensity;
  for (const auto& [degrees, low, high] :
       {std::array{1.5, 0.0, 3.0}, {4.5, 3.0, 6.0}, {7.5, 6.0, 90.0}}) {
    std::vector<std::string> overrides;
    for (int n = 0; n < rows * places; ++n) {
      const std::div_t at = std::div(n, places);
      const Vec2 along = rotated(Vec2{at.rem * apart, 0}, radians(degrees));
      const Vec2 place{ahead + along.x(),
                       std::fmod(at.quot * apart + along.y() + apart / 2, width)};
      overrides.push_back(disk_at(n, place, 0.806, 0));
    }
    const Outcome outcome = precursor.feed((places - 1) * apart + 2 * ahead, 10, overrides);
    for (int n = 0; n < rows * places; ++n) {
      if (n % places == 0)
        intensity.add(outcome.number(fmt::format("/turbines/t{}/turbulence_intensity", n)));
      powers.at(n % places) +=
          share_of_directions(low, high) * outcome.average(fmt::format("t{}", n), "power").mean();
    }
  }
  Comparisons comparisons{{"intensity ahead", intensity.mean()}};
  for (const auto& [place, measured] : {std::pair{2, 0.697}, {5, 0.687}, {10, 0.629}}) {
    comparisons.push_back({fmt::format("power at place {}", place),
                           powers.at(place - 1) / powers[0], measured, 0.1, absolute});
  }
  return comparisons;
}

constexpr Validation wake_cases[] = {
    {"short-wake", "A short form of single-wake", true, short_wake},
    {"single-wake", "A boundary layer, and a wake in it (four published fits)", false, single_wake},
    {"nested-wake", "That wake in a nest, and the wind at its faces", false, nested_wake},
    {"wake-and-roughness", "That wake over rougher and smoother ground", false, wake_and_roughness},
    {"row-of-ten", "Power along a row, over the first turbine's (Horns Rev)", false, row_of_ten},
};

}  // namespace

std::span<const Validation> wake_validations() { return wake_cases; }

}  // namespace wakeline
