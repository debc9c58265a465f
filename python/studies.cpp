// Sweeps and convergence studies. Users meet them through _studies.py.
#include "studies.hpp"

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/app/study/convergence.hpp"
#include "wakeline/app/study/sweep.hpp"
#include "wakeline/app/study/varied_keys.hpp"

namespace nb = nanobind;

namespace wakeline {
namespace {

void construct_study(study::Options* self, const std::filesystem::path& file,
                     std::optional<std::string> text, std::vector<std::string> overrides,
                     std::optional<std::filesystem::path> folder, bool overwrite, bool resume,
                     int threads, int device) {
  using Mode = ResultsFolder::Mode;
  const Mode mode = resume ? Mode::resume : overwrite ? Mode::overwrite : Mode::refuse;
  new (self) study::Options{
      .source = text ? CaseSource{std::move(*text), file, std::move(overrides)}
                     : read_source(file, overrides),
      .run = {exec::choose_execution({}, exec::DeviceChoice(device), threads).execution,
              std::move(folder), mode}};
}

}  // namespace

void bind_studies(nb::module_& module) {
  using study::Findings, study::Options;
  using Released = nb::call_guard<nb::gil_scoped_release>;
  module.attr("max_runs") = study::max_sweep_runs;
  nb::class_<Findings>(module, "Findings")
      .def_ro("folder", &Findings::folder)
      .def_ro("warnings", &Findings::warnings)
      .def("text", &Findings::text);
  nb::class_<Options>(module, "Study")
      .def("__init__", construct_study, nb::arg(), nb::arg().none(), nb::arg(), nb::arg().none(),
           nb::arg(), nb::arg(), nb::arg(), nb::arg())
      .def_rw("name", &Options::name)
      .def_rw("command", &Options::command)
      .def("watch",
           [](Options& self, std::function<void(const std::string&)> notify,
              std::function<bool()> goes_on) {
             self.run.notify = std::move(notify);
             self.goes_on = std::move(goes_on);
           })
      .def(
          "sweep",
          [](const Options& self, const std::vector<std::string>& varied,
             const std::optional<std::filesystem::path>& wind_rose) {
            return study::sweep(self, varied, wind_rose);
          },
          nb::arg(), nb::arg().none(), Released())
      .def(
          "converge",
          [](const Options& self, std::optional<int> grids, std::optional<int> domains) {
            return study::converge(self, {grids, domains});
          },
          nb::arg().none(), nb::arg().none(), Released());
}

}  // namespace wakeline
