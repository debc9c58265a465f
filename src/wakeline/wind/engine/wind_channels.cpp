#include "wakeline/wind/engine/unwaked.hpp"
#include "wakeline/wind/engine/wind_engine.hpp"

namespace wakeline {
namespace {

/// Null if it is unknown.
using SharedUnwaked = std::shared_ptr<const UnwakedFarm>;

Channel turbine_channel(const wind::Solver& solver, const SharedUnwaked& unwaked, std::size_t n) {
  using Use = Quantity::Use;
  constexpr std::size_t most_printed = 12;
  const turbine::Turbine& turbine = solver.model().turbines[n];
  const bool is_printed = solver.model().turbines.size() <= most_printed;
  const bool turns = is_printed && turbine.openfast() != nullptr;
  Channel channel{"turbines", turbine.name};
  const auto add = [&](const char* name, const char* unit, Use use, const auto& value_of) {
    channel.quantities.push_back({name, unit, use, [&solver, n, value_of] {
                                    return value_of(solver.readings().farm.loads[n]);
                                  }});
  };
  using Loads = const turbine::Loads&;
  add("thrust", "N", is_printed ? Use::shown : Use::charted, [](Loads on) { return on.thrust; });
  add("torque", "N m", turns ? Use::shown : Use::charted, [](Loads on) { return on.torque; });
  add("power", "W", is_printed ? Use::shown : Use::charted, [](Loads on) { return on.power; });
  add("rotor_speed", "rpm", turns ? Use::printed : Use::averaged,
      [](Loads on) { return on.rotor_speed * 30 / std::numbers::pi; });
  add("sampled_speed", "m/s", Use::averaged, [](Loads on) { return on.sampled_speed; });
  add("free_speed", "m/s", Use::averaged, [](Loads on) { return on.free_speed; });
  add("correction", "m/s", Use::averaged, [](Loads on) { return on.correction; });
  add("fx", "N", Use::averaged, [](Loads on) { return on.force.x(); });
  add("fy", "N", Use::averaged, [](Loads on) { return on.force.y(); });
  add("fz", "N", Use::averaged, [](Loads on) { return on.force.z(); });

  const auto* disk = std::get_if<turbine::PrescribedDisk>(&turbine.model);
  const Use listed = is_printed ? Use::printed : Use::averaged;
  add("electrical_power", "W", listed, [](Loads on) { return on.electrical_power; });
  add("yaw", "degrees", disk != nullptr && disk->faces_wind ? Use::averaged : listed,
      [](Loads on) { return on.yaw / radians(1); });
  if (disk == nullptr) {
    add("pitch", "degrees", listed, [](Loads on) { return on.pitch; });
    add("root_flap_moment", "N m", listed, [](Loads on) { return on.root_flap_moment; });
    add("root_edge_moment", "N m", listed, [](Loads on) { return on.root_edge_moment; });
  }
  if (!unwaked) return channel;
  add("unwaked_speed", "m/s", Use::averaged, [unwaked, n](Loads) { return unwaked->speed(n); });
  add("unwaked_power", "W", Use::averaged, [unwaked, n](Loads) { return unwaked->power(n); });
  return channel;
}

Channel farm_channel(const wind::Solver& solver, const SharedUnwaked& unwaked) {
  const wind::Turbines::Result& farm = solver.readings().farm;
  const auto total = [&farm](auto value_of) {
    return [&farm, value_of] {
      double sum = 0;
      for (const turbine::Loads& on : farm.loads) sum += std::invoke(value_of, on);
      return sum;
    };
  };
  const Quantity::Use use =
      solver.model().turbines.size() > 1 ? Quantity::shown : Quantity::charted;
  Channel channel{"farm",
                  "",
                  {{"thrust", "N", use, total(&turbine::Loads::thrust)},
                   {"power", "W", use, total(&turbine::Loads::power)}}};
  for (int axis = 0; axis < 3; ++axis) {
    channel.quantities.push_back(
        {std::string("load_") + "xyz"[axis], "N", Quantity::averaged,
         total([axis](const turbine::Loads& on) { return on.force[axis]; })});
  }
  for (int axis = 0; axis < 3; ++axis) {
    channel.quantities.push_back({std::string("source_") + "xyz"[axis], "N", Quantity::averaged,
                                  [&farm, axis] { return farm.source[axis]; }});
  }
  channel.quantities.push_back({"electrical_power", "W",
                                use == Quantity::shown ? Quantity::printed : Quantity::averaged,
                                total(&turbine::Loads::electrical_power)});
  if (!unwaked) return channel;
  channel.quantities.push_back({"unwaked_power", "W", Quantity::averaged, [&farm, unwaked] {
                                  double sum = 0;
                                  for (std::size_t n = 0; n < farm.loads.size(); ++n)
                                    sum += unwaked->power(n);
                                  return sum;
                                }});
  return channel;
}

/// Of a probe or a sensor.
std::vector<Quantity> point_quantities(const wind::Model& model,
                                       const std::vector<wind::Readings::Point>& points,
                                       std::size_t n) {
  std::vector<Quantity> all{
      {"ux", "m/s", Quantity::shown, [&points, n] { return points[n].velocity.x(); }},
      {"uy", "m/s", Quantity::shown, [&points, n] { return points[n].velocity.y(); }},
      {"uz", "m/s", Quantity::shown, [&points, n] { return points[n].velocity.z(); }},
      {"pressure", "Pa", Quantity::shown, [&points, n] { return points[n].pressure; }}};
  if (model.atmosphere.carries_heat)
    all.push_back(
        {"temperature", "K", Quantity::shown, [&points, n] { return points[n].temperature; }});
  return all;
}

}  // namespace

Channels wind_channels(WindEngine& engine) {
  const wind::Model& model = engine.model();
  const wind::Readings& now = engine.solver().readings();
  Channels all{.groups = {"turbines", "probes", "sensors"},
               .inspection_interval = WindEngine::inspection_interval};
  auto unwaked = std::make_shared<UnwakedFarm>(engine.solver());
  unwaked->find_speed_ups();
  if (!unwaked->why_unknown().empty()) unwaked.reset();
  for (std::size_t n = 0; n < model.turbines.size(); ++n)
    all.stepped.push_back(turbine_channel(engine.solver(), unwaked, n));
  if (!model.turbines.empty()) all.stepped.push_back(farm_channel(engine.solver(), unwaked));
  for (std::size_t n = 0; n < model.probes.size(); ++n)
    all.stepped.push_back({"probes", model.probes[n].name, point_quantities(model, now.probes, n)});
  for (std::size_t n = 0; n < model.sensors.size(); ++n)
    all.stepped.push_back(
        {"sensors", model.sensors[n].name, point_quantities(model, now.sensors, n)});
  all.monitor = {
      "monitor",
      "",
      {{"kinetic_energy", "J/kg", Quantity::averaged,
        [&] { return engine.inspection().kinetic_energy; }},
       {"max_courant", "", Quantity::recorded, [&] { return engine.inspection().courant; }},
       {"max_divergence", "", Quantity::recorded, [&] { return engine.inspection().divergence; }}}};
  return all;
}

}  // namespace wakeline
