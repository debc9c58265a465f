#include "wakeline/run/wind/channels.hpp"

namespace wakeline {

std::vector<Channel> channels_of(const wind::Model& model) {
  constexpr std::size_t most_printed = 12;
  const bool few = model.turbines.size() <= most_printed, several = model.turbines.size() > 1;
  std::vector<Channel> channels;
  for (const turbine::Turbine& turbine : model.turbines) {
    const bool turns = few && turbine.openfast() != nullptr;
    channels.push_back({"turbines",
                        turbine.name,
                        {{"thrust", "N", few},
                         {"torque", "N m", turns},
                         {"power", "W", few},
                         {"rotor_speed", "rpm", turns},
                         {"sampled_speed", "m/s"},
                         {"free_speed", "m/s"},
                         {"correction", "m/s"},
                         {"fx", "N"},
                         {"fy", "N"},
                         {"fz", "N"}}});
  }
  if (!model.turbines.empty()) {
    channels.push_back({"farm",
                        "",
                        {{"thrust", "N", several},
                         {"power", "W", several},
                         {"load_x", "N"},
                         {"load_y", "N"},
                         {"load_z", "N"},
                         {"source_x", "N"},
                         {"source_y", "N"},
                         {"source_z", "N"}}});
  }
  std::vector<Channel::Quantity> flow{
      {"ux", "m/s", true}, {"uy", "m/s", true}, {"uz", "m/s", true}, {"pressure", "Pa", true}};
  if (model.atmosphere.carries_heat) flow.push_back({"temperature", "K", true});
  for (const wind::Probe& probe : model.probes) channels.push_back({"probes", probe.name, flow});
  for (const wind::Sensor& sensor : model.sensors)
    channels.push_back({"sensors", sensor.name, flow});
  return channels;
}

std::vector<std::vector<double>> channel_values(const wind::Model& model,
                                                const wind::Readings& readings) {
  std::vector<std::vector<double>> values;
  turbine::Loads all;
  for (const turbine::Loads& on : readings.farm.loads) {
    values.push_back({on.thrust, on.torque, on.power, on.rotor_speed * 30 / std::numbers::pi,
                      on.sampled_speed, on.free_speed, on.correction, on.force.x(), on.force.y(),
                      on.force.z()});
    all.thrust += on.thrust;
    all.power += on.power;
    all.force += on.force;
  }
  if (!values.empty()) {
    const Vec3& source = readings.farm.source;
    values.push_back({all.thrust, all.power, all.force.x(), all.force.y(), all.force.z(),
                      source.x(), source.y(), source.z()});
  }
  for (const auto* points : {&readings.probes, &readings.sensors}) {
    for (const wind::Readings::Point& point : *points) {
      values.push_back(
          {point.velocity.x(), point.velocity.y(), point.velocity.z(), point.pressure});
      if (model.atmosphere.carries_heat) values.back().push_back(point.temperature);
    }
  }
  return values;
}

}  // namespace wakeline
