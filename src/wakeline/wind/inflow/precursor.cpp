#include "wakeline/wind/inflow/precursor.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <cstring>

#include "wakeline/core/descriptor.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/io/checkpoint_file.hpp"
#include "wakeline/io/digest.hpp"
#include "wakeline/wind/case/wind_case.hpp"
#include "wakeline/wind/solver.hpp"

namespace wakeline::wind {
namespace {

/// The box is twice as long as it is wide, and its friction velocity comes to about 1.
constexpr std::string_view precursor_case = R"toml(
format = 1
solver = "wind"
fluid = {{ density = 1, kinematic_viscosity = 1e-6 }}
atmosphere = {{ held_wind = [22, 0], held_height = 15 }}
time = {{ step = 0.034, steps = 1 }}
output.mean_fields = false

[domain]
size = [{0}, {1}, {2}]
spacing = 1
vertical_spacing = "max(1, z / {3})"
periodic = ["x", "y"]

[boundary]
z_min = {{ type = "wall", roughness = 0.0025 }}
z_max = {{ type = "slip" }}

[initial]
velocity = ["22 * log(z / 0.0025) / log(15 / 0.0025)", 0, 0]
noise = "7 * (1 - z / {2})"
)toml";

constexpr int precursor_columns = 64;
/// Five times the depth over the friction velocity, and then half as long.
constexpr int spin_up_steps = 6000, recorded_planes = 1536, steps_a_plane = 2;
/// A run of eight depths: a quarter of an hour, for a usual turbine.
constexpr int mean_planes = 256;

Model precursor_model(SolverList solvers, int columns) {
  const std::string text = fmt::format(precursor_case, 2 * columns, columns, BoundaryLayer::depth(),
                                       BoundaryLayer::cubic_levels);
  return compile_case(solvers, {text, "precursor"}, INFINITY).as<WindCase>().model;
}

/// So that its bits do not depend on the ranks or the device of the run that grew it.
exec::Execution on_this_processor(exec::Execution execution) {
  execution.device.reset();
  execution.ranks = {};
  return execution;
}

std::string record_planes(const Model& model, const exec::Execution& execution) {
  Solver solver(model, on_this_processor(execution));
  while (solver.step() < spin_up_steps) solver.advance();
  std::vector<float> values;
  for (int plane = 0; plane < recorded_planes; ++plane) {
    for (int step = 0; step < steps_a_plane; ++step) solver.advance();
    for (const std::vector<double>& field : solver.inflow_plane().fields)
      values.insert(values.end(), field.begin(), field.end());
  }
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)};
}

/// It is named after the first steps of a small precursor. So a build whose arithmetic differs in
/// any way grows its own, and a run's results do not depend on what the cache holds.
std::filesystem::path cache_file(SolverList solvers, const exec::Execution& execution) {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  const std::filesystem::path folder = cache != nullptr && *cache == '/'
                                           ? cache
                                           : std::filesystem::path(home ? home : "/") / ".cache";
  const Model small = precursor_model(solvers, 8);
  Solver solver(small, on_this_processor(execution));
  while (solver.step() < 4) solver.advance();
  Digest digest;
  digest.add(fmt::format("{} {} {} {} {}", solver.flow().hash(), precursor_columns, spin_up_steps,
                         recorded_planes, steps_a_plane));
  return folder / "wakeline" / fmt::format("boundary-layer-{:014x}.h5", digest.hash());
}

std::string cached_planes(SolverList solvers, const Model& model, const exec::Execution& execution,
                          std::string& warning) {
  const std::filesystem::path file = cache_file(solvers, execution), folder = file.parent_path();
  std::error_code told_below;
  create_directories(folder, told_below);
  // Of the runs of a sweep, one grows it while the others wait.
  const Descriptor lock(open((folder / "lock").c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600));
  flock(lock.number(), LOCK_EX);
  try {
    return CheckpointReader(file).text("planes");
  } catch (const InputError&) {
    std::string planes = record_planes(model, execution);
    try {
      CheckpointWriter writer(file, folder / "partial", "the inflow's turbulence");
      writer.add_text("planes", planes);
      writer.commit();
    } catch (const Error&) {
      warning = fmt::format(
          "the inflow's turbulence cannot be kept in {}, so every run grows it anew; set "
          "XDG_CACHE_HOME to a folder that you can write to",
          folder.string());
    }
    return planes;
  }
}

/// By level, of one component at a `share` of the way from each column to the next.
std::vector<Statistics> level_statistics(const GustRecord& record, int component,
                                         double share = 0) {
  std::vector<Statistics> levels(record.levels());
  for (int plane = 0; plane < record.planes(); ++plane) {
    for (int j = 0; j < record.columns(); ++j) {
      const std::span<const float> own = record.column(plane, component, j),
                                   next =
                                       record.column(plane, component, (j + 1) % record.columns());
      for (int k = 0; k < record.levels(); ++k) levels[k].add(own[k] + share * (next[k] - own[k]));
    }
  }
  return levels;
}

/// The resolved -u'w' on each level's lower face, and on the lid, of a record with no mean wind.
std::vector<double> shear_stresses(const GustRecord& record) {
  std::vector<double> stresses(record.levels() + 1);
  const double share = 0.5 / record.planes() / record.columns();
  for (int plane = 0; plane < record.planes(); ++plane) {
    for (int j = 0; j < record.columns(); ++j) {
      const std::span<const float> u = record.column(plane, x, j), w = record.column(plane, z, j);
      for (int k = 1; k < record.levels(); ++k) stresses[k] -= share * (u[k - 1] + u[k]) * w[k];
    }
  }
  return stresses;
}

/// Leaves the departures of the wind along x from each point's running mean. A report's intensity
/// is likewise about means of ten minutes. What is slower than that is a streak as long as the
/// periodic box, which would stand over a rotor and change its mean wind.
void keep_gusts(GustRecord& record) {
  const int planes = record.planes(), levels = record.levels();
  std::vector<double> sums(std::size_t(planes + 1) * levels);  // of the planes before each
  const auto sum = [&](int plane, int k) -> double& { return sums[plane * levels + k]; };
  for (int j = 0; j < record.columns(); ++j) {
    for (int plane = 0; plane < planes; ++plane) {
      for (int k = 0; k < levels; ++k)
        sum(plane + 1, k) = sum(plane, k) + record.column(plane, x, j)[k];
    }
    for (int plane = 0; plane < planes; ++plane) {
      const int first = std::clamp(plane - mean_planes / 2, 0, planes - mean_planes);
      for (int k = 0; k < levels; ++k) {
        record.column(plane, x, j)[k] -=
            float((sum(first + mean_planes, k) - sum(first, k)) / mean_planes);
      }
    }
  }
}

/// Leaves the departures from each level's mean, in a `unit`.
void take_out_means(GustRecord& record, double unit) {
  for (const int c : {x, y, z}) {
    const std::vector<Statistics> levels = level_statistics(record, c);
    for (int n = 0; n < record.planes() * record.columns(); ++n) {
      const std::span<float> column = record.column(n / record.columns(), c, n % record.columns());
      for (int k = 0; k < record.levels(); ++k)
        column[k] = float((column[k] - levels[k].mean()) / unit);
    }
  }
}

BoundaryLayer layer_of(const Model& model, GustRecord record) {
  const std::vector<Statistics> winds = level_statistics(record, x);
  const int wall = model.wall_level();
  const double friction = karman * winds[wall].mean() /
                          std::log(model.mesh.tier(wall).center / model.ground().roughness);
  BoundaryLayer layer{std::move(record), steps_a_plane * model.time_step * friction,
                      model.mesh.faces()};
  for (const Statistics& level : winds) layer.winds.push_back(level.mean() / friction);
  take_out_means(layer.gusts, friction);
  layer.lost_stresses = shear_stresses(layer.gusts);
  keep_gusts(layer.gusts);
  std::ranges::transform(layer.lost_stresses, shear_stresses(layer.gusts),
                         layer.lost_stresses.begin(), std::minus());
  // The variance is quadratic in the share, and even about 1/2, so Gauss's point has its mean.
  const double gauss_point = (1 - std::numbers::inv_sqrt3) / 2;
  for (const Statistics& level : level_statistics(layer.gusts, x, gauss_point))
    layer.deviations.push_back(level.standard_deviation());
  const auto ground_variance = [&](int component) {
    return squared(level_statistics(layer.gusts, component).front().standard_deviation());
  };
  layer.ground_variance = ground_variance(x) - ground_variance(y) / 2;
  return layer;
}

}  // namespace

GrownLayer grow_boundary_layer(SolverList solvers, const exec::Execution& execution) {
  const Model model = precursor_model(solvers, precursor_columns);
  std::string planes, warning;
  execution.ranks.on_root([&] { planes = cached_planes(solvers, model, execution, warning); });
  planes = execution.ranks.first_text(std::move(planes));
  GustRecord record(recorded_planes, precursor_columns, BoundaryLayer::levels);
  std::memcpy(record.values().data(), planes.data(),
              std::min(planes.size(), record.values().size_bytes()));
  return {layer_of(model, std::move(record)), execution.ranks.first_text(warning)};
}

bool is_boundary_layer_cached(SolverList solvers) {
  std::error_code unreadable;
  return exists(cache_file(solvers, {}), unreadable);
}

}  // namespace wakeline::wind
