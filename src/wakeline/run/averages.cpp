#include "wakeline/run/averages.hpp"

namespace wakeline {

void Average::add(double sample) {
  TimeAverage::add(sample);
  if (meter) meter->add(sample);
  if (const auto mean = running_mean ? running_mean->add(sample) : std::nullopt)
    smoothed.add(*mean);
}

void Average::persist(Archive& archive) {
  TimeAverage::persist(archive);
  if (meter) archive({{"meter", *meter}});
  if (running_mean) archive({{"running_mean", *running_mean}, {"smoothed", smoothed}});
}

Averages::Averages(const Channels& all, std::int64_t first_step) : from(first_step) {
  for (const Channel& channel : all.stepped) {
    std::vector<Average>& averages = channels.emplace_back();
    std::span quantities = channel.quantities;
    while (!quantities.empty() && !quantities.back().is(Quantity::averaged))
      quantities = quantities.first(quantities.size() - 1);
    for (const Quantity& quantity : quantities) {
      Average& average = averages.emplace_back();
      if (quantity.has_frequency) average.meter.emplace();
      if (quantity.smoothing_steps > 0) average.running_mean.emplace(quantity.smoothing_steps);
    }
  }
}

void Averages::add(std::size_t channel, std::span<const double> values) {
  for (std::size_t n = 0; n < std::min(channels[channel].size(), values.size()); ++n)
    channels[channel][n].add(values[n]);
}

}  // namespace wakeline
