#include "wakeline/lattice/engine/mean_fields.hpp"

namespace wakeline {

void MeanFields::add_sample(lattice::Hierarchy& flow, const SamplingWindow& window) {
  for (Bank& bank : banks) {
    if (bank.serves_until < window.from) bank = {};
  }
  // The younger stays young enough for any window that can take over.
  if (banks.size() == 2 && banks[0].samples > 0 && banks[1].samples > 0) {
    Bank& younger = banks[banks[0].first_sample > banks[1].first_sample ? 0 : 1];
    const bool are_alike = banks[0].first_sample == banks[1].first_sample;
    if (window.step - younger.first_sample >= window.least_steps / (are_alike ? 2 : 1))
      younger = {};
  }
  const lattice::HydrostaticPressure hydrostatic = flow.hydrostatic();
  for (int n = 0; n < std::ssize(banks); ++n) {
    Bank& bank = banks[n];
    if (bank.samples++ == 0) bank.first_sample = bank.serves_until = window.step;
    bank.pressure += hydrostatic.at_origin;
    bank.gradient += hydrostatic.gradient;
    for (int patch = 0; patch < flow.patch_count(); ++patch)
      flow.patch(patch).subdomain().add_to(lattice::means_in(n), bank.samples == 1);
  }
}

void MeanFields::carry_into(const SamplingWindow& window) {
  for (Bank& bank : banks) {
    if (window.from - bank.first_sample < window.step - window.from)
      bank.serves_until = std::max(bank.serves_until, window.from);
  }
}

std::optional<int> MeanFields::bank_for(const SamplingWindow& window) const {
  std::optional<int> oldest;
  for (int n = 0; n < std::ssize(banks) && !window.is_steady; ++n) {
    if (banks[n].samples == 0 || banks[n].serves_until < window.from) continue;
    if (!oldest || banks[n].first_sample < banks[*oldest].first_sample) oldest = n;
  }
  return oldest;
}

lattice::HydrostaticPressure MeanFields::hydrostatic(const lattice::Hierarchy& flow,
                                                     int bank) const {
  const auto samples = double(banks[bank].samples);
  return {flow.hydrostatic().origin, banks[bank].pressure / samples,
          banks[bank].gradient / samples};
}

}  // namespace wakeline
