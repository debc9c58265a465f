#pragma once

#include "wakeline/wind/kernels/excess_wind.hpp"
#include "wakeline/wind/step/forces.hpp"
#include "wakeline/wind/step/interfaces.hpp"
#include "wakeline/wind/step/outflow_zones.hpp"
#include "wakeline/wind/step/projector.hpp"
#include "wakeline/wind/step/refluxing.hpp"
#include "wakeline/wind/step/restriction.hpp"
#include "wakeline/wind/step/sampler.hpp"
#include "wakeline/wind/step/side_values.hpp"
#include "wakeline/wind/step/sources.hpp"
#include "wakeline/wind/streaks.hpp"

namespace wakeline::wind {

/// Third-order Runge-Kutta in two registers (Williamson 1980). In his terms, `weight` is B and
/// `memory` is A B over the B before.
struct RungeKuttaStage {
  double weight, memory, progress;
};
inline constexpr std::array<RungeKuttaStage, 3> runge_kutta{
    {{1.0 / 3, 0, 1.0 / 3}, {15.0 / 16, -25.0 / 16, 0.75}, {8.0 / 15, -17.0 / 25, 1}}};

/// The time step, for any launcher (see exec/launcher.hpp) and its Poisson solver.
template <class Real, class Launcher, template <class, class> class Poisson>
class Stepper final : public Backend {
 public:
  template <class... Machine>
  explicit Stepper(const Part& part, Machine&... machine)
      : part_(part), model_(part.model), launcher_(part.cells(), machine...) {
    if (model_.keeps_mean_fields) {
      mean_ = storage_.velocity();
      variance_ = storage_.velocity();
    }
    if (model_.closure != Closure::none) return;
    storage_.tabulate(viscosity_, part.cells(), [&](const Cell3&) { return molecular(); });
    halos_.fill_viscosity(viscosity_);
    finish();
  }

  void advance(const Forcing& forcing, const std::function<void()>& make_sources) override {
    set_mean_rises(forcing);
    if (parent_) parent_->interfaces.fill_nest(true);
    for (const auto [weight, memory, progress] : runge_kutta) {
      const bool is_first = memory == 0;
      const double duration = weight * model_.time_step;
      const Stage<Real> stage{Real(duration / model_.mesh.grid().spacing), Real(memory)};

      update_viscosity();
      transport(stage, is_first ? now_ : next_);
      forces_.add(forcing, now_, next_, duration);
      if (excess_wind_) undo_excess_wind(stage.step);
      outflow_zones_.damp(now_, next_, duration);
      if (is_first && make_sources) make_sources();
      add_sources(duration);
      if (next_.temperature) halos_.fill_temperature(next_.temperature, progress);
      projector_.project(next_.velocity, stage.step, progress);
      std::swap(now_, next_);
    }
    for (const Link* nest : nests_) nest->interfaces.read_parent();
    if (nests_.empty()) publish();
    projector_.queue_outcome();
    launcher_.finish_step();
    projector_.check_outcome();
  }

  void take_nests(bool follows_a_step) override {
    if (nests_.empty()) return;
    for (const Link* nest : nests_) {
      if (follows_a_step) nest->refluxing.correct_parent();
    }
    for (Link* nest : nests_) nest->restriction.replace_all_but_w();
    if (geometry_.has_terrain()) halos_.fill(now_.velocity, 1);
    for (Link* nest : nests_) nest->restriction.replace_w();
    halos_.fill(now_.velocity, 1);
    if (now_.temperature) halos_.fill_temperature(now_.temperature, 1);
    publish();
    launcher_.finish_step();
  }

  void project() override {
    if (parent_) parent_->interfaces.fill_nest(false);
    projector_.project(now_.velocity, 1, 1);
    projector_.queue_outcome();
    finish();
    projector_.check_outcome();
    storage_.tabulate(projector_.pressure, part_.cells(), [](const Cell3&) { return 0.0; });
    fill_ghosts();
    for (const Link* nest : nests_) nest->interfaces.read_parent();
    if (parent_) parent_->restriction.read_nest();
    finish();
  }

  void fill_ghosts() override {
    sampler_.forget_monitored();
    halos_.fill(now_.velocity, 1);
    if (now_.temperature) halos_.fill_temperature(now_.temperature, 1);
    halos_.fill_mirrored(projector_.pressure);
    finish();
  }

  void finish() override { launcher_.finish(); }

  std::vector<double> read(Field field, const Block& block) override {
    return storage_.read(view(field), block);
  }
  void write(Field field, const Block& block, std::span<const double> values) override {
    sampler_.forget_monitored();
    storage_.write(view(field), block, values);
  }
  void add(Field field, const Block& block, std::span<const double> values) override {
    sampler_.forget_monitored();
    storage_.write(view(field), block, values, true);
  }

  void start_sides(std::span<const SideTable> tables, bool balances) override {
    sides_.start(tables, balances);
  }
  void advance_sides(std::span<const SideTable> tables, std::span<const Vec2> ambient) override {
    sides_.advance(tables, ambient, now_.velocity);
  }
  std::vector<double> side_values(int table) override { return sides_.read(table); }

  void add_nest(Backend& nest, const Block& covers) override {
    auto& fine = dynamic_cast<Stepper&>(nest);
    nests_.push_back(&fine.parent_.emplace(arrays(), fine.arrays(), covers));
  }
  std::vector<double> interface_values() override { return parent_.value().interfaces.values(); }
  void restore_interfaces(std::span<const double> values) override {
    parent_.value().interfaces.restore(values);
  }

  void monitor(Monitors monitors) override { sampler_.monitor(std::move(monitors)); }
  std::vector<double> sample(std::span<const Field> fields, std::span<const Vec3> points) override {
    return sampler_.sample(fields, points);
  }
  std::span<const double> place_actuators(int grid,
                                          std::span<const ActuatorPoint> actuators) override {
    return sources_[grid].place(actuators);
  }
  double spread(int grid, std::span<const double> strengths) override {
    return sources_[grid].spread(strengths);
  }
  std::vector<double> sources(int grid) override { return sources_[grid].on_all_faces(); }

  RowSums diagnostics() override {
    return with_constant(geometry_.has_terrain(), [&](auto terrain) {
      return sampler_.reduce(part_.cells(),
                             TakeDiagnostics<Real, terrain>{metric<terrain>(), now_.velocity});
    });
  }
  RowSums means(const Block& block) override { return sampler_.means(block); }
  std::vector<RowSums> profiles(const Forcing& forcing, std::span<const Block> blocks) override {
    set_mean_rises(forcing);
    update_viscosity();
    std::vector<RowSums> all;
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      const TakeProfile<Real, terrain> kernel{fluxes<terrain, true>(),
                                              forces_.surface(forcing.surface), now_.temperature};
      for (const Block& block : blocks) all.push_back(sampler_.reduce(block, kernel));
    });
    return all;
  }
  void accumulate(std::int64_t sample) override {
    launcher_.for_each(part_.cells(), 1,
                       Accumulate<Real>{now_.velocity, mean_, variance_, Real(1 / double(sample))});
    finish();
  }
  void fill_ghosts_of_means() override {
    for (const Velocity<Real>& moment : {mean_, variance_}) {
      for (const View<Real>& component : moment.components) halos_.fill_mirrored(component);
    }
    finish();
  }

  std::int64_t iterations() const override { return projector_.iterations(); }

 private:
  using Arrays = PatchArrays<Real, Launcher>;

  /// Between a nest and its parent.
  struct Link {
    Link(const Arrays& parent, const Arrays& nest, const Block& covered)
        : interfaces(parent, nest, covered),
          restriction(parent, nest, covered),
          refluxing(parent, nest, covered) {}

    Interfaces<Real, Launcher> interfaces;
    Restriction<Real, Launcher> restriction;
    Refluxing<Real, Launcher> refluxing;
  };

  Arrays arrays() { return {storage_, geometry_, halos_, forces_.base_temperature(), now_}; }

  /// Queues what the host and the parent want of a step's final flow.
  void publish() {
    sampler_.queue_monitored();
    if (parent_) parent_->restriction.read_nest();
  }

  void set_mean_rises(const Forcing& forcing) {
    if (diffusivity_) mean_rises_.send(forcing.mean_rises);
  }

  void update_viscosity() {
    if (model_.closure == Closure::none) return;
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      close_with(Gradients<Real, terrain>{metric<terrain>(), filters_});
    });
    halos_.fill_viscosity(viscosity_);
    if (diffusivity_) halos_.fill_viscosity(diffusivity_);
  }

  /// A new closure needs a kernel in kernels/closure.hpp, a line in cpu/plane_loops.cpp, and a
  /// branch here.
  template <bool Terrain>
  void close_with(const Gradients<Real, Terrain>& gradients) {
    if (model_.closure == Closure::amd) {
      return launcher_.for_each(
          part_.cells(), 1,
          MinimumDissipation<Real, Terrain>{
              gradients, Real(model_.closure_constant), molecular(), molecular() / Real(prandtl),
              mean_rises_.on_device(), now_.velocity, now_.temperature, viscosity_, diffusivity_});
    }
    with_constant(model_.closure == Closure::vreman, [&](auto vreman) {
      launcher_.for_each(
          part_.cells(), 1,
          EddyViscosity<Real, Terrain, vreman>{gradients, molecular(), now_.velocity, viscosity_});
    });
  }

  /// From the present flow, and that of the stage `before`, to the next.
  void transport(const Stage<Real>& stage, const Flow<Real>& before) {
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      with_constant(model_.advection != Advection::centered, [&](auto upwind) {
        transport_with(fluxes<decltype(terrain)::value, upwind>(), stage, before);
      });
    });
  }
  template <bool Terrain, bool Upwind>
  void transport_with(const Fluxes<Real, Terrain, Upwind>& of, const Stage<Real>& stage,
                      const Flow<Real>& before) {
    launcher_.for_each(
        part_.cells(), halos_.depth(),
        TransportMomentum<Real, Terrain, Upwind>{of, stage, before.velocity, next_.velocity});
    if (!now_.temperature) return;
    launcher_.for_each(part_.cells(), 0,
                       TransportHeat<Real, Terrain, Upwind>{of, stage, now_.temperature,
                                                            before.temperature, next_.temperature});
    if (stage.memory != 0) return;
    if (parent_) parent_->refluxing.measure_nest(of);
    for (const Link* nest : nests_) nest->refluxing.measure_parent(of);
  }

  void undo_excess_wind(Real step) {
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      launcher_.for_each(part_.cells(), 1,
                         UndoExcessWind<Real, terrain>{metric<terrain>(), excess_wind_, step,
                                                       now_.velocity, next_.velocity});
    });
  }

  void add_sources(double duration) {
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      sources_[x].template apply<x, terrain>(next_.velocity.components[x], duration);
      sources_[y].template apply<y, terrain>(next_.velocity.components[y], duration);
      sources_[z].template apply<z, terrain>(next_.velocity.components[z], duration);
    });
  }

  template <bool Terrain>
  Metric<Real, Terrain> metric() const {
    return geometry_.template metric<Terrain>();
  }
  template <bool Terrain, bool Upwind>
  Fluxes<Real, Terrain, Upwind> fluxes() const {
    return {metric<Terrain>(),
            Tables<Real>::interpolation(model_.advection),
            now_.velocity,
            viscosity_,
            diffusivity_ ? diffusivity_ : viscosity_,
            Real(diffusivity_ ? 1 : 1 / prandtl),
            drift_};
  }
  Real molecular() const { return Real(model_.viscosity / model_.mesh.grid().spacing); }

  View<Real> view(Field field) const {
    if (field < Field::temperature) return now_.velocity.components[int(field)];
    if (field == Field::temperature) return now_.temperature;
    if (field == Field::pressure) return projector_.pressure;
    const int component = (int(field) - int(Field::mean_u)) % 3;
    return (field < Field::variance_u ? mean_ : variance_).components[component];
  }
  View<Real> new_drift() {
    const std::vector<double> speeds = streak_drift(model_);
    if (speeds.empty()) return {};
    View<Real> drift = storage_.sheet(z);
    storage_.tabulate(drift, storage_.with_ghosts().layer(z, 0), [&](const Cell3& cell) {
      return speeds[std::clamp<int>(cell[x], 0, int(speeds.size()) - 1)];
    });
    return drift;
  }

  const Real* new_excess_wind() {
    if (!model_.upkeep || !model_.upkeep->excess_wind) return nullptr;
    std::vector<Real> speeds;
    for (const Tier& tier : model_.mesh.tiers())
      speeds.push_back(Real(model_.upkeep->excess_wind->at(tier.center)));
    return storage_.table(speeds) + 1;
  }

  Flow<Real> new_flow() {
    return {storage_.velocity(), model_.atmosphere.carries_heat ? storage_.field() : View<Real>{}};
  }

  const Part& part_;
  const Model& model_;
  Launcher launcher_;
  Storage<Real, Launcher> storage_{part_, launcher_};
  Geometry<Real> geometry_{storage_};
  Halos<Real, Launcher> halos_{storage_, geometry_};
  SideValues<Real, Launcher> sides_{storage_, geometry_, halos_};
  Projector<Real, Launcher, Poisson<Real, Launcher>> projector_{storage_, geometry_, halos_};
  Forces<Real, Launcher> forces_{storage_, geometry_};
  OutflowZones<Real, Launcher> outflow_zones_{storage_};
  std::array<Sources<Real, Launcher>, 3> sources_{
      {{storage_, geometry_, x}, {storage_, geometry_, y}, {storage_, geometry_, z}}};
  const FilterLevel<Real>* filters_ = storage_.table(Tables<Real>::filters(model_));

  Flow<Real> now_ = new_flow(), next_ = new_flow();
  View<Real> viscosity_ = storage_.field();
  View<Real> diffusivity_ = model_.has_own_diffusivity() ? storage_.field() : View<Real>{};
  View<Real> drift_ = new_drift();
  const Real* excess_wind_ = new_excess_wind();
  Velocity<Real> mean_, variance_;
  exec::MirroredArray<Real> mean_rises_{launcher_, 0};
  Sampler<Real, Launcher> sampler_{storage_, geometry_,
                                   [this](Field field) { return view(field); }};
  std::optional<Link> parent_;
  std::vector<Link*> nests_;
};

}  // namespace wakeline::wind
