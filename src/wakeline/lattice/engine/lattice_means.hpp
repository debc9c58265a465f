#pragma once

#include "wakeline/io/stored_state.hpp"
#include "wakeline/lattice/engine/mean_fields.hpp"
#include "wakeline/lattice/engine/surface_terms.hpp"
#include "wakeline/run/engine.hpp"
#include "wakeline/run/window_sums.hpp"

namespace wakeline {

/// The means that are sampled now and then: of surfaces, lines and fields. Until there is a sample,
/// the present flow stands for them. Every rank must make the same calls.
class LatticeMeans {
 public:
  /// What a body's surface and wake come to.
  struct Outcome {
    SurfaceTerms::Forces forces;
    SurfaceMap outline;  ///< in space, its section along the drag and the lift
    Vec3 middle;
    std::optional<double> recirculation_length;
  };

  LatticeMeans(const Case& definition, lattice::Hierarchy& flow,
               std::function<SamplingWindow()> window);

  /// The first step after `step` at which sample() has something to do.
  std::int64_t next_due(std::int64_t step) const;
  void sample();
  /// The step from which all the means have their samples, if they have any.
  std::optional<std::int64_t> first_sample() const;
  /// Of a window that the case sets, once a resumed run has moved it or asked for more means.
  void warn_of_other_starts(std::vector<std::string>& warnings) const;

  std::vector<SurfaceMap> surfaces(bool is_mean) const;
  Outcome outcome(std::size_t body) const;
  std::vector<NumberTable> tables() const;

  bool has_fields() const { return !state_.fields.banks.empty(); }
  /// Where the mean fields are, and the pressure to add to them. Empty if the present flow stands
  /// for them.
  struct Fields {
    lattice::RowField stored;
    lattice::HydrostaticPressure hydrostatic;
  };
  std::optional<Fields> fields() const;

  /// Only the root has a `writer`.
  void save(StateWriter* writer);
  /// Those that it lacks, or has for other parts, start anew.
  void load(const StateReader& stored);

 private:
  struct State {
    std::vector<WindowSums> surfaces;  ///< by body
    WindowSums lines;
    MeanFields fields;

    void persist(Archive& archive) {
      archive({{"surfaces", surfaces}, {"lines", lines}, {"fields", fields}});
    }
  };

  State first_state() const;
  const SurfaceTerms& terms_of(std::size_t body) const;
  std::vector<double> sums_of(std::size_t body, bool is_mean) const;
  std::vector<double> sample_lines() const;

  const OutputOptions& options_;
  lattice::Hierarchy& flow_;
  std::function<SamplingWindow()> window_;
  bool finds_window_;
  int interval_;
  State state_;
  // These are made when they are first needed, which a short run is spared.
  mutable std::vector<std::unique_ptr<SurfaceTerms>> surface_terms_;
  mutable std::unique_ptr<lattice::PointGauge> line_gauge_;
};

}  // namespace wakeline
