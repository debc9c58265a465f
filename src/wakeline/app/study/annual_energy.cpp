#include "wakeline/app/study/annual_energy.hpp"

#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/core/statistics.hpp"

namespace wakeline::study {
namespace {

constexpr double same_direction = 1e-6;  // degrees
/// Of a run's speed. Without a stream, that is known only as well as the rotors tell it.
constexpr double same_speed = 0.01;

/// The runs in one direction.
class SpeedRange {
 public:
  enum Reach { at_a_run, between_runs, beyond_runs };

  explicit SpeedRange(std::span<const Member* const> members) {
    for (const Member* member : members) runs_.emplace_back(*member);
    std::ranges::sort(runs_, {}, &FarmRun::speed);
    const auto are_alike = [](const FarmRun& a, const FarmRun& b) {
      return a.speed() == b.speed();
    };
    runs_.erase(std::unique(runs_.begin(), runs_.end(), are_alike), runs_.end());
    std::ranges::transform(runs_, std::back_inserter(speeds_), &FarmRun::speed);
    const std::optional<std::string>& name = curveless();
    if (!name || runs_.size() > 1) return;
    throw InputError(
        {},
        fmt::format("turbine \"{}\" has no power curve to carry its run to other speeds", *name),
        "give a disk a table with `path`, or vary stream.speed too, from cut-in to cut-out");
  }

  const std::vector<double>& speeds() const { return speeds_; }
  const std::optional<std::string>& curveless() const { return runs_.front().curveless(); }

  Reach reach(double speed) const {
    const auto is_same = [&](double own) { return std::abs(speed / own - 1) <= same_speed; };
    if (std::ranges::any_of(speeds_, is_same)) return at_a_run;
    return speed > speeds_.front() && speed < speeds_.back() ? between_runs : beyond_runs;
  }

  FarmPower power(double speed) const {
    if (runs_.size() == 1) return runs_.front().carried_to(speed);
    const Interval between = Interval::around(speed, speeds_);
    FarmPower sum;
    for (const std::size_t side : {0, 1}) {
      const FarmRun& run = runs_[between.first + side];
      const double weight = side == 0 ? 1 - between.share : between.share;
      sum.add(weight, run.carried_to(speed));
      if (reach(speed) != beyond_runs) sum.add(weight, run.measured());
    }
    return sum;
  }

 private:
  std::vector<FarmRun> runs_;
  std::vector<double> speeds_;
};

/// The directions that were run, and how each stands in for one of the rose's sectors.
struct SectorWeights {
  std::map<double, double> weights;
  double gap = 0;  ///< in degrees, if it is interpolated across one
};

SectorWeights weights_for(double direction, double width, const RunsByDirection& runs) {
  SectorWeights sector;
  double sum = 0;
  for (const auto& run : runs) {
    const double inside = width / 2 - std::abs(std::remainder(run.first - direction, 360));
    if (inside < -same_direction) continue;
    sum += sector.weights[run.first] = inside < same_direction ? 0.5 : 1;
  }
  if (sector.weights.size() > 1 && sum > 1) {
    for (auto& weight : sector.weights) weight.second /= sum;
    return sector;
  }
  const auto next = runs.upper_bound(direction + same_direction);
  const double after = (next == runs.end() ? runs.begin() : next)->first;
  const double before = std::prev(next == runs.begin() ? runs.end() : next)->first;
  if (std::abs(before - direction) <= same_direction) return {{{before, 1}}};
  if (runs.size() == 1) return {{{before, 1}}, 360};
  const double gap = compass_degrees(after - before);
  const double share = compass_degrees(direction - before) / gap;
  return {{{before, 1 - share}, {after, share}}, gap};
}

/// The year's power, and how its gross part divides by the way in which it was found.
struct YearTally {
  FarmPower power;
  double at_direction = 0, in_sector = 0, between_directions = 0, widest_gap = 0;
  std::array<double, 3> by_reach{};
  double time_beyond = 0;  ///< the share of the year outside the speeds that were run

  std::string percent(double part) const {
    return fmt::format("{:.1f} %", 100 * part / power.gross);
  }
};

std::string note_on_directions(const YearTally& year, std::size_t directions, double width) {
  std::string note = fmt::format(
      "Directions: {} {} run. {} of the gross energy is in sectors of the rose that were run at "
      "their middles.",
      directions, directions == 1 ? "was" : "were", year.percent(year.at_direction));
  if (year.in_sector != 0) {
    note += fmt::format(" For {}, the power is the mean of the runs within a sector of {:g}°.",
                        year.percent(year.in_sector), width);
  }
  if (year.between_directions != 0) {
    note += fmt::format(
        " For {}, it is interpolated linearly between the runs on either side, which are up to "
        "{:g}° apart.",
        year.percent(year.between_directions), year.widest_gap);
  }
  return note;
}

std::string note_on_speeds(const YearTally& year, const std::map<double, SpeedRange>& ranges) {
  Statistics speeds;
  for (const auto& range : ranges) {
    for (const double speed : range.second.speeds()) speeds.add(speed);
  }
  const std::string low = fmt::format("{:.3g}", speeds.min()),
                    high = fmt::format("{:.3g}", speeds.max());
  std::string note = fmt::format(
      "Speeds: the runs are at {} m/s. {} of the gross energy is within {:g} % of a run's speed.",
      low == high ? low : low + " to " + high, year.percent(year.by_reach[SpeedRange::at_a_run]),
      100 * same_speed);
  if (const double part = year.by_reach[SpeedRange::between_runs]; part != 0) {
    note += fmt::format(
        " For {}, the runs on either side are carried to the speed, and weighted linearly.",
        year.percent(part));
  }
  if (const double part = year.by_reach[SpeedRange::beyond_runs]; part != 0) {
    note += fmt::format(
        " For {}, the nearest run is extrapolated, with thrust coefficients held at that run's. "
        "That overstates wakes at speeds where they are in fact lower, as above rated wind.",
        year.percent(part));
  }
  return note +
         " A run is carried to a speed by keeping each turbine's wind in proportion, and reading "
         "its power curve there.";
}

}  // namespace

AnnualEnergy annual_energy(const RunsByDirection& runs, const WindRose& rose) {
  std::map<double, SpeedRange> ranges;
  for (const auto& run : runs) ranges.emplace(run.first, SpeedRange(run.second));
  const double width = rose.sector_width();
  YearTally year;
  for (const auto& [direction, bins] : rose.sectors) {
    const SectorWeights sector = weights_for(direction, width, runs);
    FarmPower power;
    for (const auto& [swept, weight] : sector.weights) {
      const SpeedRange& range = ranges.at(swept);
      for (const WindRose::Bin& bin : bins) {
        const FarmPower in_bin = range.power(bin.speed);
        const SpeedRange::Reach reach = range.reach(bin.speed);
        power.add(weight * bin.share, in_bin);
        year.by_reach[reach] += weight * bin.share * in_bin.gross;
        if (reach == SpeedRange::beyond_runs) year.time_beyond += weight * bin.share;
      }
    }
    year.power.add(1, power);
    double& as_run = sector.weights.size() > 1 ? year.in_sector : year.at_direction;
    (sector.gap > 0 ? year.between_directions : as_run) += power.gross;
    if (power.gross > 0) year.widest_gap = std::max(year.widest_gap, sector.gap);
  }
  if (!(year.power.gross > 0)) {
    throw InputError({}, "the turbines give no power at the rose's speeds",
                     "check the unit of its speeds");
  }

  constexpr double to_mwh = hours_a_year / 1e6, wide_gap = 30;
  AnnualEnergy energy{to_mwh * year.power.gross,
                      to_mwh * year.power.net,
                      {note_on_directions(year, runs.size(), width), note_on_speeds(year, ranges)}};
  if (year.widest_gap > wide_gap) {
    energy.warnings.push_back(fmt::format(
        "the annual energy is interpolated between directions up to {:g} degrees apart, and wakes "
        "change within a few; sweep more of them",
        year.widest_gap));
  }
  if (const std::optional<std::string>& name = ranges.begin()->second.curveless()) {
    energy.notes.push_back(fmt::format(
        "Turbines without a power curve, such as \"{}\", are not carried: their power is linear "
        "between the runs, and zero in the {:.1f} % of the year that lies outside their speeds.",
        *name, 100 * year.time_beyond));
  }
  return energy;
}

}  // namespace wakeline::study
