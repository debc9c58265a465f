#pragma once

#include <set>

#include "wakeline/schema/inputs.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

namespace wakeline::cases {

struct TableForm;
const TableForm& curves_form();

/// A turbine's thrust coefficient, and perhaps its power, by wind speed. All throw InputError.
class TurbineCurves {
 public:
  struct Rows {
    std::string file;
    std::vector<int> lines;
    std::vector<double> speeds, thrust_coefficients;  ///< two or more, by rising speed
    std::vector<double> powers, power_coefficients;   ///< one at most is not empty
    /// Rows whose power is interpolated, where a chord over the cubic may pass Betz's limit.
    std::set<std::size_t> interpolated;
    bool is_aerodynamic = false;  ///< the coefficients are of the power before the generator
  };

  explicit TurbineCurves(Rows rows);
  /// From a table.
  TurbineCurves(std::string_view text, const std::string& file, std::vector<std::string>& warnings);

  /// The disk must have its table's density and its generator's efficiency.
  void give_to(turbine::PrescribedDisk& disk, double diameter) const;
  bool has_powers() const { return !rows_.powers.empty(); }

 private:
  Rows rows_;
};

}  // namespace wakeline::cases
