#include "wakeline/validation/validation.hpp"

namespace wakeline {

std::vector<Validation> validations() {
  std::vector<Validation> all;
  for (const auto group :
       {lattice_validations(), space_validations(), stream_validations(), ledger_validations(),
        motion_validations(), free_body_validations(), wind_validations(), atmosphere_validations(),
        wake_validations(), site_validations(), water_validations()}) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

}  // namespace wakeline
