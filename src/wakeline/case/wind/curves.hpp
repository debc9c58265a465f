#pragma once

#include "wakeline/case/inputs.hpp"
#include "wakeline/turbine/turbine.hpp"

namespace wakeline::cases {

struct TableForm;
const TableForm& curves_form();

/// A turbine's thrust coefficient, and perhaps its power, by wind speed. All throw InputError.
class TurbineCurves {
 public:
  TurbineCurves(std::string_view text, std::string file, std::vector<std::string>& warnings);

  /// `wind_power` is that of a wind of 1 m/s through the rotor.
  void give_to(turbine::PrescribedDisk& disk, double wind_power) const;
  bool has_powers() const { return !powers_.empty(); }

 private:
  void widen_steps();

  std::string file_;
  int first_line_ = 0;
  std::vector<double> speeds_, thrust_coefficients_, powers_, power_coefficients_;
};

}  // namespace wakeline::cases
