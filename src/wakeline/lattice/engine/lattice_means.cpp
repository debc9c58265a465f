#include "wakeline/lattice/engine/lattice_means.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/lattice_case.hpp"
#include "wakeline/lattice/engine/stored_fields.hpp"
#include "wakeline/run/mean_tables.hpp"

namespace wakeline {
namespace {

/// Up to thirty samples in a cycle of shedding, or of a body's own oscillation.
constexpr double samples_a_passage = 6, samples_a_period = 30;
/// In steps of the finest level. The first keeps the cost to a few per cent.
constexpr double least_interval = 100, longest_interval = 1000;

/// It is odd, so as not to keep step with a round period, or with the lattice's own of two steps.
int sampling_interval(const LatticeCase& given) {
  const lattice::Model& model = given.model;
  double seconds = model.reference_length / model.reference_speed / samples_a_passage;
  for (const MotionFigures& motion : given.motions)
    seconds =
        std::min(seconds, 1 / (samples_a_period * std::ranges::max(motion.frequency.components)));
  const double substeps = std::ldexp(1, model.finest_level());
  return int(std::ceil(std::clamp(seconds / model.units().time, least_interval / substeps,
                                  longest_interval / substeps))) |
         1;
}

}  // namespace

LatticeMeans::LatticeMeans(const Case& definition, lattice::Hierarchy& flow,
                           std::function<SamplingWindow()> window)
    : options_(definition.output),
      flow_(flow),
      window_(std::move(window)),
      finds_window_(definition.timing.finds_window),
      interval_(sampling_interval(definition.as<LatticeCase>())),
      state_(first_state()),
      surface_terms_(flow.model().bodies.size()) {}

LatticeMeans::State LatticeMeans::first_state() const {
  return {std::vector<WindowSums>(options_.surfaces ? flow_.model().bodies.size() : 0),
          {},
          MeanFields(flow_.model().mean_banks)};
}

std::int64_t LatticeMeans::next_due(std::int64_t step) const {
  if (state_.surfaces.empty() && options_.lines.empty() && !has_fields())
    return std::numeric_limits<std::int64_t>::max();
  return (std::max(step, window_().from - 1) / interval_ + 1) * interval_;
}

void LatticeMeans::sample() {
  const SamplingWindow window = window_();
  if (window.step != next_due(window.step - 1)) return;
  for (std::size_t body = 0; body < state_.surfaces.size(); ++body)
    state_.surfaces[body].add(terms_of(body).sample(), window.step, window.from,
                              window.latest_from);
  if (!options_.lines.empty())
    state_.lines.add(sample_lines(), window.step, window.from, window.latest_from);
  state_.fields.add_sample(flow_, window);
}

std::optional<std::int64_t> LatticeMeans::first_sample() const {
  const SamplingWindow window = window_();
  if (window.is_steady) return std::nullopt;
  std::optional<std::int64_t> latest = state_.lines.first_sample(window.from);
  for (const WindowSums& sums : state_.surfaces)
    latest = std::max(latest, sums.first_sample(window.from));
  if (const auto bank = state_.fields.bank_for(window))
    latest = std::max(latest, std::optional(state_.fields.banks[*bank].first_sample));
  return latest;
}

void LatticeMeans::warn_of_other_starts(std::vector<std::string>& warnings) const {
  const SamplingWindow window = window_();
  if (finds_window_ || window.is_steady || window.step < window.from) return;
  const auto check = [&](const char* means, std::optional<std::int64_t> first_sample) {
    const std::int64_t first = first_sample.value_or(window.step);
    if (first >= window.from && first <= window.from + interval_) return;
    warnings.push_back(
        fmt::format("mean {} cannot be counted again, so they are from t = {:.6g} s on", means,
                    double(first) * flow_.model().units().time));
  };
  if (!state_.surfaces.empty()) check("surfaces", state_.surfaces.back().first_sample(window.from));
  if (!options_.lines.empty()) check("lines", state_.lines.first_sample(window.from));
  const std::optional<int> bank = state_.fields.bank_for(window);
  if (has_fields()) check("fields", bank ? state_.fields.banks[*bank].first_sample : window.step);
}

const SurfaceTerms& LatticeMeans::terms_of(std::size_t body) const {
  if (!surface_terms_[body])
    surface_terms_[body] = std::make_unique<SurfaceTerms>(flow_, int(body));
  return *surface_terms_[body];
}

std::vector<double> LatticeMeans::sums_of(std::size_t body, bool is_mean) const {
  const SamplingWindow window = window_();
  std::vector<double> sums;
  if (is_mean && !window.is_steady && body < state_.surfaces.size())
    sums = state_.surfaces[body].since(window.from, terms_of(body).size());
  return sums.empty() ? terms_of(body).sample() : sums;
}

std::vector<SurfaceMap> LatticeMeans::surfaces(bool is_mean) const {
  std::vector<SurfaceMap> maps;
  maps.reserve(surface_terms_.size());
  for (std::size_t body = 0; body < surface_terms_.size(); ++body)
    maps.push_back(terms_of(body).map(sums_of(body, is_mean), !is_mean));
  return maps;
}

LatticeMeans::Outcome LatticeMeans::outcome(std::size_t body) const {
  const lattice::Model& model = flow_.model();
  const SurfaceTerms& terms = terms_of(body);
  const std::vector<double> sums = sums_of(body, true);
  const SurfaceMap map = terms.map(sums);
  return {SurfaceTerms::forces(sums),
          model.is_plane()
              ? map
              : section_of(map, terms.middle(), model.drag_direction, model.lift_direction),
          terms.middle(), terms.recirculation_length(sums)};
}

std::vector<double> LatticeMeans::sample_lines() const {
  const std::vector<Vec3> points = points_of(options_.lines);
  if (!line_gauge_) line_gauge_ = std::make_unique<lattice::PointGauge>(flow_, points);
  const lattice::HydrostaticPressure hydrostatic = flow_.hydrostatic();
  std::vector<double> terms;
  for (const Vec3* at = points.data(); const lattice::CellFlow& flow : line_gauge_->read())
    LineTerms::append(terms, flow.velocity, flow.pressure + hydrostatic(*at++), flow.is_solid);
  return terms;
}

std::vector<NumberTable> LatticeMeans::tables() const {
  const int dimensions = flow_.model().dimensions();
  std::vector<NumberTable> all;
  for (std::size_t body = 0; body < state_.surfaces.size(); ++body) {
    all.push_back(table_of(terms_of(body).map(sums_of(body, true)), dimensions));
    if (dimensions == 3) all.push_back(table_of(outcome(body).outline, dimensions, "sections"));
  }
  if (options_.lines.empty()) return all;
  const SamplingWindow window = window_();
  const std::vector<double> present = sample_lines(),
                            sums = state_.lines.since(window.from, present.size());
  std::ranges::move(
      tables_of(options_.lines, sums.empty() || window.is_steady ? present : sums, dimensions),
      std::back_inserter(all));
  return all;
}

std::optional<LatticeMeans::Fields> LatticeMeans::fields() const {
  const std::optional<int> bank = state_.fields.bank_for(window_());
  if (!bank) return std::nullopt;
  return Fields{lattice::means_in(*bank), state_.fields.hydrostatic(flow_, *bank)};
}

void LatticeMeans::save(StateWriter* writer) {
  flow_.execution().ranks.on_root([&] { writer->store("means", state_); });
  for (int bank = 0; bank < std::ssize(state_.fields.banks); ++bank) {
    for (int patch = 0; patch < flow_.patch_count() && state_.fields.banks[bank].samples > 0;
         ++patch)
      save_field(flow_.patch(patch), patch, lattice::means_in(bank), writer);
  }
}

void LatticeMeans::load(const StateReader& stored) {
  const State first = first_state();
  state_ = first;
  if (stored.has("means")) stored.load("means", state_);
  state_.surfaces.resize(first.surfaces.size());
  state_.fields.banks.resize(first.fields.banks.size());
  if (!finds_window_) state_.fields.carry_into(window_());
  for (int bank = 0; bank < std::ssize(state_.fields.banks); ++bank) {
    for (int patch = 0; patch < flow_.patch_count() && state_.fields.banks[bank].samples > 0;
         ++patch)
      load_field(stored, patch, lattice::means_in(bank), flow_.patch(patch).plan(),
                 flow_.patch(patch).subdomain());
  }
}

}  // namespace wakeline
