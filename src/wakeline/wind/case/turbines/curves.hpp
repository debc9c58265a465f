#pragma once

#include "wakeline/schema/inputs.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

namespace wakeline::cases {

struct TableForm;
const TableForm& curves_form();

/// A turbine's thrust coefficient, and perhaps its power, by wind speed. All throw InputError.
class TurbineCurves {
 public:
  TurbineCurves(std::string_view text, std::string file, std::vector<std::string>& warnings);

  /// The disk must have its table's density.
  void give_to(turbine::PrescribedDisk& disk, double diameter) const;
  bool has_powers() const { return !powers_.empty(); }

 private:
  void widen_steps();

  std::string file_;
  std::vector<int> lines_;
  std::vector<double> speeds_, thrust_coefficients_, powers_, power_coefficients_;
};

}  // namespace wakeline::cases
