#include "wakeline/validation/precursor.hpp"

#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"

namespace wakeline {
namespace {

constexpr double karman = 0.41;

double log_law_friction(const Precursor::Setting& setting) {
  return karman * setting.speed / std::log(Precursor::hub_height / setting.roughness);
}

}  // namespace

Precursor::Precursor(CaseRunner& run, const Setting& setting) : run_(run), setting_(setting) {
  constexpr double settling = 300;  // s, for the eddies that coarser cells lacked
  const double turnover = setting.size.z() / log_law_friction(setting);
  std::optional<std::filesystem::path> coarser;
  for (const auto& [spacing, end] :
       {std::pair{40.0, 9 * turnover}, {20.0, turnover}, {10.0, settling + setting.duration}}) {
    std::vector<std::string> overrides = on_cells(spacing, setting.size.x());
    overrides.push_back(fmt::format("atmosphere.held_wind=[{}, 0]", setting.speed));
    overrides.push_back(fmt::format("time.end={}", end));
    overrides.push_back(fmt::format("time.average_from={}", settling));
    if (coarser) overrides.push_back(fmt::format("initial={{checkpoint='{}'}}", coarser->string()));
    if (spacing == 10) {
      overrides.push_back(fmt::format("output.inflow_from={}", settling - 2));
      overrides.emplace_back("output.inflow_every=0.5");
    }
    coarser = folder_.path() / fmt::format("{}", spacing);
    const Case definition = example("boundary-layer").read(overrides);
    profiles_ = Outcome(run.keep(definition, *coarser)).table("profiles");
  }
}

double Precursor::time_step(double spacing) const {
  const double top_speed =
      log_law_friction(setting_) / karman * std::log(setting_.size.z() / setting_.roughness);
  return 0.85 * spacing / top_speed;
}

/// The rotors' levels are as thick as the cells are wide.
std::vector<std::string> Precursor::on_cells(double spacing, double length) const {
  return {fmt::format("domain.size=[{}, {}, {}]", length, setting_.size.y(), setting_.size.z()),
          fmt::format("domain.spacing={}", spacing),
          fmt::format("domain.vertical_spacing={} + max(0, 0.1 * (z - 140))", spacing),
          fmt::format("boundary.z_min.roughness={}", setting_.roughness),
          fmt::format("initial.velocity=['{} * log(z / {})', 0, 0]",
                      log_law_friction(setting_) / karman, setting_.roughness),
          fmt::format("time.step={:.3g}", time_step(spacing)),
          "output={mean_fields=false, fields_every=false, pictures_every=false}",
          "turbine={}"};
}

double Precursor::profile(const char* quantity, double height) const {
  return Interval::around(height, profiles_.column("z")).of(profiles_.column(quantity));
}

Comparisons Precursor::surface_layer() const {
  const double friction = std::sqrt(-profiles_.column("flux_ux")[0]);
  const double rise = profile("ux", 1.5 * hub_height) - profile("ux", 0.5 * hub_height);
  const auto deviation = [&](const char* name, const char* variance, double low, double high) {
    return within(name, std::sqrt(profile(variance, hub_height)) / friction, 0.9 * low, 1.1 * high);
  };
  return {{"friction velocity, m/s", friction, log_law_friction(setting_), 0.05},
          {"shear over the log law's", karman * rise / (friction * std::log(3)), 1, 0.2},
          deviation("deviation of ux, over u*", "variance_ux", 2.0, 2.3),
          deviation("deviation of uy, over u*", "variance_uy", 1.3, 1.4),
          deviation("deviation of uz, over u*", "variance_uz", 1.1, 1.1)};
}

Outcome Precursor::feed(double length, double spacing, std::vector<std::string> overrides,
                        const StepObserver& observe) const {
  std::vector<std::string> all = on_cells(spacing, length);
  all.insert(all.end(), {fmt::format("boundary.x_min={{type='inlet', planes='{}'}}",
                                     (folder_.path() / "10").string()),
                         "boundary.x_max.type=outlet", "domain.periodic=[y]", "atmosphere={}",
                         "initial.noise=0", fmt::format("time.end={}", setting_.duration),
                         fmt::format("time.average_from={}", 1.25 * length / setting_.speed)});
  all.insert(all.end(), overrides.begin(), overrides.end());
  return Outcome(run_.watch(example("boundary-layer").read(all), observe));
}

}  // namespace wakeline
