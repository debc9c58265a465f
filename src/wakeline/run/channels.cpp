#include "wakeline/run/channels.hpp"

#include <nlohmann/json.hpp>

#include "wakeline/run/summary.hpp"

namespace wakeline {

std::vector<SeriesFile> series_of(const std::vector<Channel>& channels) {
  std::vector<SeriesFile> files;
  for (const Channel& channel : channels) {
    files.push_back(
        {channel.group + (channel.name.empty() ? "" : "/" + channel.name) + ".csv", {"time"}});
    std::ranges::transform(channel.quantities, std::back_inserter(files.back().columns),
                           &Channel::Quantity::name);
  }
  return files;
}

std::vector<SeriesFile> series_of(const std::vector<Channel>& channels,
                                  const std::vector<std::string>& monitored) {
  std::vector<SeriesFile> files = series_of(channels);
  files.push_back({"monitor.csv", {"time", "kinetic_energy"}});
  std::ranges::copy(monitored, std::back_inserter(files.back().columns));
  return files;
}

void read_channels(double time, const std::vector<std::vector<double>>& values,
                   const RowSink& take) {
  thread_local std::vector<double> row;  // a step of water allocates nothing
  for (std::size_t channel = 0; channel < values.size(); ++channel) {
    row.assign(1, time);
    row.insert(row.end(), values[channel].begin(), values[channel].end());
    take(channel, row);
  }
}

ChannelAverages::ChannelAverages(const std::vector<Channel>& all, std::int64_t first_step)
    : from(first_step) {
  for (const Channel& channel : all) channels.emplace_back(channel.quantities.size());
}

void ChannelAverages::add(const std::vector<std::vector<double>>& values) {
  for (std::size_t channel = 0; channel < values.size(); ++channel) {
    for (std::size_t n = 0; n < values[channel].size(); ++n)
      channels[channel][n].add(values[channel][n]);
  }
}

void ChannelAverages::move_window(const Case& definition, const SeriesFiles& series) {
  if (std::exchange(from, definition.timing.average_from) == definition.timing.average_from) return;
  const double start = double(from) * definition.time_step();
  std::size_t file = 0;
  for (std::vector<TimeAverage>& channel : channels) {
    std::ranges::fill(channel, TimeAverage{});
    series.replay(file++, channel.size(), start, [&](std::span<const double> row) {
      for (std::size_t n = 0; n < row.size(); ++n) channel[n].add(row[n]);
    });
  }
  kinetic_energy = {};
  series.replay(file, 1, start, [&](auto row) { kinetic_energy.add(row.front()); });
}

bool ChannelAverages::drop_if_stale(const Case& definition, const std::vector<Channel>& all) {
  if (from == definition.timing.average_from) return false;
  *this = {all, definition.timing.average_from};
  return true;
}

void describe_channels(const std::vector<Channel>& channels, const ChannelAverages& averages,
                       Json& summary) {
  for (std::size_t c = 0; c < channels.size(); ++c) {
    const Channel& channel = channels[c];
    Json& entry =
        channel.name.empty() ? summary[channel.group] : summary[channel.group][channel.name];
    for (std::size_t n = 0; n < channel.quantities.size(); ++n) {
      entry[channel.quantities[n].name] = json_of(averages.channels[c][n]);
    }
  }
  summary["flow"]["kinetic_energy"] = json_of(averages.kinetic_energy);
}

std::vector<ResultRow> rows_of(const std::vector<Channel>& channels,
                               const ChannelAverages& averages) {
  std::vector<ResultRow> rows;
  for (std::size_t c = 0; c < channels.size(); ++c) {
    std::string name = channels[c].name.empty() ? channels[c].group : channels[c].name;
    for (std::size_t n = 0; n < averages.channels[c].size(); ++n) {
      const Channel::Quantity& quantity = channels[c].quantities[n];
      if (!quantity.is_printed) continue;
      rows.push_back(
          {std::exchange(name, ""), quantity.name + ", " + quantity.unit, averages.channels[c][n]});
    }
  }
  rows.push_back({"flow", "energy, J/kg", averages.kinetic_energy});
  return rows;
}

}  // namespace wakeline
