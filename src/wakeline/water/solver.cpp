#include "wakeline/water/solver.hpp"

#include <xxhash.h>

#include "wakeline/core/stopwatch.hpp"
#include "wakeline/exec/device_backend.hpp"
#include "wakeline/water/limits.hpp"

namespace wakeline::water {
namespace {

std::unique_ptr<Backend> make_backend(const Scheme& scheme, const exec::Execution& execution) {
  if (!execution.device) return make_cpu_backend(scheme, execution);
  return exec::make_backend_on<Backend>(*execution.device, scheme);
}

/// From the values as they are stored.
Sample in_si(const Model& model, const Sample& stored) {
  return {model.carrier + model.unit_speed() * stored.velocity,
          Model::density * squared(model.unit_speed()) * stored.pressure,
          model.grid.spacing * stored.height, stored.dye};
}

}  // namespace

Solver::Solver(const Model& model, const exec::Execution& execution)
    : execution_(execution),
      scheme_(model),
      backend_(make_backend(scheme_, execution)),
      events_(model),
      stirring_(scheme_),
      probes_(model.probes.size()) {
  for (const Probe& probe : model.probes) probe_places_.push_back(probe.at);
  rods_.reserve(rods_a_rower * model.rowers.size() + rods_an_oar * limits::max_pointers);
  place_hulls();
  set_initial_state();
}

template <class Work>
void Solver::timed(Pass pass, const Work& work) {
  const Stopwatch stopwatch;
  work();
  seconds_[int(pass)] = stopwatch.seconds();
}

void Solver::advance() {
  Disturbance input;
  std::optional<Silhouettes> silhouettes;
  timed(Pass::input, [&] {
    input = stirring_.follow(events_.take(step_), step_);
    silhouettes = mask_.follow(step_);
    backend_->draw(input.strokes);
  });
  timed(Pass::advection, [&] { backend_->advect(step_); });
  timed(Pass::splats, [&] { backend_->splat(input.trails); });
  timed(Pass::ripples, [&] { backend_->ripple(input.drops, step_); });
  timed(Pass::vorticity, [&] { backend_->confine_vorticity(); });
  timed(Pass::obstacles, [&] { backend_->immerse(input.blobs, silhouettes, step_); });
  timed(Pass::projection, [&] {
    backend_->project();
    const Projection projection = backend_->finish_step(probe_places_, probes_);
    iterations_ = projection.iterations;
    shortfalls_ += int(projection.fell_short);
  });
  for (Sample& probe : probes_) probe = in_si(model(), probe);
  probes_are_current_ = true;
  ++step_;
  check_device();
}

std::span<const std::uint32_t> Solver::paint(Cell2 size) {
  std::span<const std::uint32_t> pixels;
  timed(Pass::picture, [&] { backend_->compose_picture(size, moment()); });
  timed(Pass::fetch, [&] { pixels = backend_->fetch_picture(size); });
  check_device();
  return pixels;
}

Unshaded Solver::unshaded_picture(Cell2 size) {
  const Unshaded picture = backend_->unshaded_picture(size, moment());
  check_device();
  return picture;
}

Moment Solver::moment() {
  const double time = double(step_) * model().time_step;
  rods_.clear();
  for (const Rower& rower : model().rowers) add_rower(model(), rower, time, rods_);
  stirring_.for_each_oar([&](const Event& oar) { add_oar(model(), oar, rods_); });
  return {time, rods_};
}

void Solver::place_hulls() {
  constexpr double rounding = 1e-4;  // cells; a centre on the outline is solid
  const Grid2& grid = model().grid;
  backend_->write(std::array{Field::hull_nearness, Field::nearness}, [&](int j,
                                                                         std::span<double> row) {
    std::ranges::fill(row, 0);
    for (const Hull& hull : model().hulls) {
      const Box2 near = hull.is_hollow ? grid.bounds()
                                       : hull.shape.bounds().grown(Scheme::horizon * grid.spacing);
      if (!near.contains({near.low.x(), grid.center({0, j}).y()})) continue;
      const auto column = [&](double place) {
        return int(clamped(scheme_.cells(place), 0, grid.cells[0]));
      };
      for (int i = column(near.low.x()); i < column(near.high.x()); ++i) {
        const double outside = scheme_.cells(hull.shape.signed_distance(grid.center({i, j})));
        const double depth = std::min<double>(hull.is_hollow ? outside : -outside, Scheme::horizon);
        row[i] = std::max(row[i], Scheme::horizon + depth + rounding);
      }
    }
  });
  backend_->find_walls();
}

void Solver::set_initial_state() {
  const Model& floor = model();
  const auto set = [&](Field field, const auto& value_at) {
    const Vec2 offset{field == Field::u ? -0.5 : 0, field == Field::v ? -0.5 : 0};
    write(field, [&](int j, std::span<double> row) {
      for (int i = 0; i < std::ssize(row); ++i) {
        row[i] = value_at(floor.grid.center({i, j}) + floor.grid.spacing * offset);
      }
    });
  };
  for (int axis = 0; axis < 2 && floor.initial_velocity; ++axis) {
    set(Field(axis), [&](Vec2 at) {
      const double wake = floor.initial_velocity->components[axis](at, 0) - floor.carrier[axis];
      return clamped(wake, -Model::top_speed, Model::top_speed) / floor.unit_speed();
    });
  }
  set(Field::dye, [&](Vec2 at) { return clamped(floor.initial_dye(at, 0), 0, 1); });
  for (const Field field : {Field::height, Field::earlier_height}) {
    set(field, [&](Vec2 at) { return scheme_.cells(clamped(floor.initial_height(at, 0), -1, 1)); });
  }
}

EventCounts Solver::event_counts() const {
  EventCounts counts = events_.counts();
  counts.accepted -= stirring_.turned_away();
  counts.over_rate += stirring_.turned_away();
  return counts;
}

Inspection Solver::inspect() const {
  const Diagnostics sums = backend_->diagnostics();
  check_device();
  const double cells = std::max(sums.cells, 1.0), energy = squared(model().unit_speed()) / cells;
  return {energy * sums.kinetic_energy, energy * sums.wake_energy,
          model().grid.spacing * std::sqrt(sums.squared_height / cells), sums.dye / cells,
          std::sqrt(sums.squared_divergence / cells) / model().time_step};
}

std::span<const Sample> Solver::probes() const {
  if (!std::exchange(probes_are_current_, true)) {
    backend_->sample(probe_places_, probes_);
    for (Sample& probe : probes_) probe = in_si(model(), probe);
  }
  return probes_;
}

Sample Solver::sample(Vec2 at) const {
  Sample stored{};
  backend_->sample({&at, 1}, {&stored, 1});
  return in_si(model(), stored);
}

std::vector<Sample> Solver::flow(const Window& window) const {
  constexpr std::array<ShiftedField, 7> fields{{{Field::u},
                                                {Field::u, {1, 0}},
                                                {Field::v},
                                                {Field::v, {0, 1}},
                                                {Field::pressure},
                                                {Field::height},
                                                {Field::dye}}};
  const auto values = read_shifted(fields, window);
  std::vector<Sample> samples(window.size());
  for (std::size_t n = 0; n < samples.size(); ++n) {
    const Vec2 velocity = 0.5 * Vec2{values[0][n] + values[1][n], values[2][n] + values[3][n]};
    samples[n] = in_si(model(), {velocity, values[4][n], values[5][n], values[6][n]});
  }
  return samples;
}

std::vector<std::vector<double>> Solver::read(std::span<const Field> fields,
                                              const Window& window) const {
  std::vector<ShiftedField> in_place;
  for (const Field field : fields) in_place.push_back({field});
  return read_shifted(in_place, window);
}

std::vector<std::vector<double>> Solver::read_shifted(std::span<const ShiftedField> fields,
                                                      const Window& window) const {
  std::vector<std::vector<double>> values(fields.size());
  for (std::vector<double>& list : values) list.reserve(window.size());
  backend_->read(fields, window, [&](int field, int, std::span<const double> row) {
    values[field].insert(values[field].end(), row.begin(), row.end());
  });
  check_device();
  return values;
}

void Solver::read(Field field,
                  const std::function<void(int, std::span<const double>)>& visit) const {
  backend_->read(std::array{ShiftedField{field}}, {{}, extent_of(field, model().grid.cells)},
                 [&](int, int j, std::span<const double> row) {
                   check_device();
                   visit(j, row);
                 });
}

void Solver::write(Field field, const RowFiller& fill) {
  probes_are_current_ = false;
  backend_->write({&field, 1}, fill);
}

std::uint64_t Solver::hash() const {
  std::uint64_t hash = 0;
  for (int field = 0; field < state_fields; ++field) {
    read(Field(field), [&](int, std::span<const double> values) {
      hash = XXH3_64bits_withSeed(values.data(), values.size_bytes(), hash);
    });
  }
  return hash;
}

void Solver::check_device() const {
  if (!execution_.device) return;
  if (const std::string failure = execution_.device->failure(); !failure.empty()) {
    throw exec::DeviceLost(failure);
  }
}

}  // namespace wakeline::water
