#pragma once

#include <map>

#include "wakeline/app/study/extrapolation.hpp"
#include "wakeline/app/study/headlines.hpp"
#include "wakeline/app/study/study.hpp"

namespace wakeline::study {

/// A source of error, and the runs that differ in it alone.
struct Factor {
  enum Kind { grid, compressibility, domain };
  struct Run {
    std::size_t member;  ///< the first is the run that all factors share
    double size;
  };

  Kind kind;
  std::vector<Run> runs;

  const char* name() const { return std::array{"grid", "compressibility", "domain"}[kind]; }
};

/// A result without numerical error. An uncertainty is empty where the runs are not converging.
struct Estimate {
  double value = 0;
  std::vector<std::optional<double>> parts;  ///< by factor
  double averaging = 0;
  bool is_valid =
      true;  ///< false where the model's own error, which no run measures, may be larger

  std::optional<double> uncertainty() const;
};

/// With no more digits than the uncertainty leaves.
std::string to_precision(double value, std::optional<double> uncertainty);
std::string two_digits(std::optional<double> uncertainty);

struct Evidence {
  std::vector<Factor> factors;
  std::vector<std::map<Place, Measurement>> measurements;  ///< by member
  /// By body: the verdict and its reason, where the finest grid's loads are not resolved.
  std::map<std::string, std::pair<std::string, std::string>> limits;

  /// Empty unless every run has it.
  std::optional<Estimate> estimate(const Place& place) const;

  /// These take a result that every run has. The limit's weights are those of all the trials.
  std::vector<Trial> trials(const Factor& factor, const Place& place) const;
  Limit limit(const Factor& factor, const Place& place) const;
};

}  // namespace wakeline::study
