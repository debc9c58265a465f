// Water is for display, so it is only compared with itself.
#include <fmt/format.h>

#include "wakeline/examples/examples.hpp"
#include "wakeline/run/water/water_engine.hpp"
#include "wakeline/validation/validation.hpp"

namespace wakeline {
namespace {

/// Over the first stroke of the rowing example, and the drift of its puddles.
double mean_wake_energy(CaseRunner& run, int cells, bool has_hull) {
  std::vector<std::string> settings{fmt::format("domain.cells={}", cells),
                                    fmt::format("time.step={}", 16.0 / cells), "time.end=3"};
  if (!has_hull) settings.emplace_back("body={}");
  Statistics energy;
  run.watch(example("rowing").read(settings), [&](const Engine& now) {
    energy.add(dynamic_cast<const WaterEngine&>(now).solver().inspect().wake_energy);
  });
  return energy.mean();
}

Comparisons refined_stroke(CaseRunner& run) {
  Comparisons comparisons;
  for (const bool has_hull : {false, true}) {
    const double usual = mean_wake_energy(run, 960, has_hull);
    for (const int cells : {480, 1920}) {
      comparisons.push_back(
          {fmt::format("{}, {} cells, J/kg", has_hull ? "with hull" : "oars", cells),
           mean_wake_energy(run, cells, has_hull), usual, 0.1});
    }
  }
  return comparisons;
}

}  // namespace

std::span<const Validation> water_validations() {
  static constexpr std::array all{
      Validation{"refined-stroke",
                 "The energy of one stroke's wake as space and time are refined, against 960 cells",
                 false, refined_stroke}};
  return all;
}

}  // namespace wakeline
