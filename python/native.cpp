// wakeline._native: Simulation as it is in C++. Users meet it through _simulation.py.
#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "studies.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/run/simulation.hpp"

namespace nb = nanobind;

namespace wakeline {
namespace {

using Pair = std::array<double, 2>;
using Components = std::vector<double>;
using Snapshot = Simulation::Snapshot;
using MaskArray = nb::ndarray<const std::uint8_t, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

/// The interpreter's lock guards `is_running`, and all calls but runs hold it throughout.
struct Shared {
  Simulation simulation;
  bool is_running = false;

  Simulation& idle() {
    if (is_running)
      throw std::runtime_error("the simulation is running; wait for that call to end");
    return simulation;
  }
};

/// A method that keeps the interpreter's lock.
template <class Result, class... Arguments>
auto held(Result (Simulation::*method)(Arguments...)) {
  return [method](Shared& self, Arguments... values) {
    return (self.idle().*method)(std::move(values)...);
  };
}

template <class Result, class... Arguments>
auto held(Result (Simulation::*method)(Arguments...) const) {
  return [method](Shared& self, Arguments... values) { return (self.idle().*method)(values...); };
}

/// One that lets other threads work meanwhile.
template <class... Arguments>
auto released(void (Simulation::*method)(Arguments...)) {
  return [method](Shared& self, Arguments... values) {
    Simulation& simulation = self.idle();
    self.is_running = true;
    const std::unique_ptr<bool, void (*)(bool*)> guard(&self.is_running,
                                                       [](bool* flag) { *flag = false; });
    const nb::gil_scoped_release release;
    (simulation.*method)(values...);
  };
}

void answer_signals() {
  const nb::gil_scoped_acquire acquire;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
}

/// The array owns the values.
template <class T>
nb::ndarray<nb::numpy, T> array_of(std::vector<T> values, const std::vector<std::size_t>& shape) {
  auto* kept = new std::vector<T>(std::move(values));
  const nb::capsule owner(kept,
                          [](void* all) noexcept { delete static_cast<std::vector<T>*>(all); });
  return {kept->data(), shape.size(), shape.data(), owner};
}

nb::ndarray<nb::numpy, std::uint8_t> rgb_of(std::span<const std::uint32_t> pixels,
                                            std::size_t width) {
  std::vector<std::uint8_t> bytes(3 * pixels.size());
  std::uint8_t* next = bytes.data();
  for (const std::uint32_t pixel : pixels) {
    for (const int shift : {16, 8, 0}) *next++ = std::uint8_t(pixel >> shift);
  }
  return array_of(std::move(bytes), {pixels.size() / width, width, 3});
}

std::pair<std::optional<Pair>, double> split(const std::optional<Components>& vector) {
  if (!vector) return {};
  return {Pair{vector->at(0), vector->at(1)}, vector->size() > 2 ? vector->at(2) : 0};
}

nb::tuple tuple_of(const ProbeValues& values) {
  return nb::make_tuple(values.ux, values.uy, values.uz, values.pressure);
}

nb::tuple tuple_of(TimeSeries table) {
  const std::size_t width = table.columns.size(), rows = table.values.size() / width;
  return nb::make_tuple(table.columns, array_of(std::move(table.values), {rows, width}));
}

void construct(Shared* self, const std::filesystem::path& file, std::optional<std::string> text,
               std::vector<std::string> overrides, int threads, int device,
               std::optional<std::int64_t> history) {
  const SimulationOptions options{std::move(overrides), threads, SimulationOptions::Device(device),
                                  history, answer_signals};
  new (self) Shared{text ? Simulation::from_text(std::move(*text), file, options)
                         : Simulation(file, options)};
}

void bind_steering(nb::class_<Shared>& binding) {
  using Path = const std::filesystem::path&;
  binding.def("run", released(&Simulation::run))
      .def("run_until", released(&Simulation::run_until))
      .def("run_to_end", released(&Simulation::run_to_end))
      .def("add", held(&Simulation::add))
      .def("set_jet", held(&Simulation::set_jet))
      .def("set_force", held(&Simulation::set_force))
      .def("set_yaw", held(&Simulation::set_yaw))
      .def(
          "set_body",
          [](Shared& self, std::string_view name, const std::optional<Components>& offset,
             const std::optional<Components>& velocity, std::optional<double> spin) {
            const auto [across, up] = split(offset);
            const auto [along, rise] = split(velocity);
            self.idle().set_body(name, {across, along, spin, up, rise});
          },
          nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none())
      .def("send",
           [](Shared& self, int kind, std::int64_t id, double x, double y, double power,
              double roll, double azimuth, double width, double height) {
             return self.simulation.send(
                 {WaterEvent::Kind(kind), id, x, y, power, roll, azimuth, width, height});
           })
      .def("send_mask",
           [](Shared& self, const MaskArray& mask) {
             self.simulation.send_mask({mask.data(), mask.size()}, int(mask.shape(1)),
                                       int(mask.shape(0)));
           })
      .def("snapshot", held(&Simulation::snapshot))
      .def("save", held(&Simulation::save))
      .def("restore", held<void, const Snapshot&>(&Simulation::restore))
      .def("restore", held<void, Path>(&Simulation::restore));
}

void bind_readings(nb::class_<Shared>& binding) {
  using Name = std::string_view;
  binding.def("steps", held(&Simulation::steps))
      .def("time", held(&Simulation::time))
      .def("time_step", held(&Simulation::time_step))
      .def("resolved_case", held(&Simulation::resolved_case))
      .def("summary", held(&Simulation::summary))
      .def("probe", [](Shared& self, Name name) { return tuple_of(self.idle().probe(name)); })
      .def("sensor", [](Shared& self, Name name) { return tuple_of(self.idle().sensor(name)); })
      .def("loads",
           [](Shared& self, Name name) -> nb::tuple {
             const Loads loads = self.idle().loads(name);
             if (loads.dimensions == 2)
               return nb::make_tuple(loads.fx, loads.fy, loads.torque, loads.cd, loads.cl);
             return nb::make_tuple(loads.fx, loads.fy, loads.fz, loads.torque_x, loads.torque_y,
                                   loads.torque_z, loads.cd, loads.cl, loads.cs);
           })
      .def("turbine",
           [](Shared& self, Name name) {
             const TurbineLoads loads = self.idle().turbine(name);
             return nb::make_tuple(loads.thrust, loads.torque, loads.power);
           })
      .def("body",
           [](Shared& self, Name name) {
             const BodyState body = self.idle().body(name);
             const bool is_plane = self.idle().loads(name).dimensions == 2;
             const auto joined = [&](const Pair& pair, double z) -> nb::tuple {
               if (is_plane) return nb::make_tuple(pair[0], pair[1]);
               return nb::make_tuple(pair[0], pair[1], z);
             };
             nb::object pending = nb::none();
             if (const auto& target = body.pending)
               pending = nb::make_tuple(joined(target->offset, target->offset_z),
                                        joined(target->velocity, target->velocity_z));
             const auto [w, x, y, z] = body.attitude;
             return nb::make_tuple(joined(body.offset, body.offset_z), body.angle,
                                   joined(body.velocity, body.velocity_z), pending,
                                   nb::make_tuple(w, x, y, z));
           })
      .def("patches", [](Shared& self) { return self.idle().patches(); })
      .def("field",
           [](Shared& self, Name name, int patch) {
             FlowField field = self.idle().field(name, patch);
             return array_of(std::move(field.values), field.shape);
           })
      .def("series", [](Shared& self, Name name) { return tuple_of(self.idle().series(name)); })
      .def("table", [](Shared& self, Name name) { return tuple_of(self.idle().table(name)); })
      .def("triangles",
           [](Shared& self, Name name) {
             std::vector<std::int64_t> corners = self.idle().triangles(name);
             const std::size_t count = corners.size() / 3;
             return array_of(std::move(corners), {count, 3});
           })
      .def(
          "picture",
          [](Shared& self, std::optional<std::array<int, 2>> size) {
            if (size) return rgb_of(self.idle().frame((*size)[0], (*size)[1]), (*size)[0]);
            const WaterPicture picture = self.idle().picture();
            return rgb_of(picture.pixels, picture.width);
          },
          nb::arg().none());
}

void bind(nb::module_& module) {
  const nb::exception<Error> error(module, "Error");
  const nb::exception<InputError> refused(module, "InputError",
                                          nb::make_tuple(error, nb::handle(PyExc_ValueError)));
  const nb::exception<DivergenceError> diverged(module, "DivergenceError", error);
  const nb::exception<UnusableError> unusable(module, "UnusableError", error);
  error.attr("__doc__") = "The base of the errors that Wakeline raises.";
  refused.attr("__doc__") = "A ValueError: a case or an argument was refused.";
  diverged.attr("__doc__") = "The flow diverged. It can be read or restored, but not stepped.";
  unusable.attr("__doc__") = "A step was left half done. Every later call raises this again.";

  module.attr("version") = WAKELINE_VERSION;
  module.def("example", [](std::string_view name) { return example(name).text; });

  const nb::class_<Snapshot> snapshot(module, "Snapshot",
                                      "A simulation's state in memory, which never changes.");
  nb::class_<Shared> binding(module, "Simulation");
  binding.def("__init__", construct, nb::arg(), nb::arg().none(), nb::arg(), nb::arg(), nb::arg(),
              nb::arg().none());
  bind_steering(binding);
  bind_readings(binding);
  bind_studies(module);
}

}  // namespace
}  // namespace wakeline

NB_MODULE(_native, module) {
  // Threads that still hold simulations when the interpreter ends are no leak.
  nb::set_leak_warnings(false);
  wakeline::bind(module);
}
