#pragma once

#include "wakeline/wind/kernels/sampling.hpp"
#include "wakeline/wind/step/forces.hpp"
#include "wakeline/wind/step/projector.hpp"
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

/// The time step, for every back end.
template <class Real, class Launcher>
class Stepper final : public Backend {
 public:
  template <class Machine>
  Stepper(const Part& part, Machine& machine)
      : part_(part), model_(part.model), launcher_(part, machine) {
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
    for (const auto [weight, memory, progress] : runge_kutta) {
      const bool is_first = memory == 0;
      const double duration = weight * model_.time_step;
      const Stage<Real> stage{Real(duration / model_.mesh.grid().spacing), Real(memory)};

      update_viscosity();
      transport(stage, is_first ? now_ : next_);
      forces_.add(forcing, now_, next_, duration);
      if (is_first && make_sources) make_sources();
      add_sources(duration);
      if (next_.temperature) halos_.fill_temperature(next_.temperature, progress);
      projector_.project(next_.velocity, stage.step, progress);
      std::swap(now_, next_);
    }
    finish();
  }

  void project() override {
    projector_.project(now_.velocity, 1, 1);
    storage_.tabulate(projector_.pressure, part_.cells(), [](const Cell3&) { return 0.0; });
    fill_ghosts();
  }

  void fill_ghosts() override {
    halos_.fill(now_.velocity, 1);
    if (now_.temperature) halos_.fill_temperature(now_.temperature, 1);
    halos_.fill_mirrored(projector_.pressure);
    finish();
  }

  void finish() override { launcher_.memory().finish(); }

  std::vector<double> read(Field field, const Block& block) override {
    return storage_.read(view(field), block);
  }
  void write(Field field, const Block& block, std::span<const double> values) override {
    storage_.write(view(field), block, values);
  }
  void set_side(Side side, Field field, std::span<const double> first,
                std::span<const double> last) override {
    halos_.set_side(side, field, first, last);
  }

  std::vector<double> sample(Field field, std::span<const Vec3> points) override {
    points_.assign(points);
    samples_.reserve(points.size());
    launcher_.each(int(points.size()),
                   SamplePoints<Real>{geometry_.mesh, view(field), grid_of(field), points_.data(),
                                      samples_.data()});
    return samples_.first(points.size());
  }
  std::span<const double> place_spots(int grid, std::span<const Spot> spots) override {
    return sources_[grid].place(spots);
  }
  double spread(int grid, std::span<const double> strengths) override {
    return sources_[grid].spread(strengths);
  }
  std::vector<double> sources(int grid) override { return sources_[grid].on_all_faces(); }

  RowSums census() override {
    return with_constant(geometry_.has_terrain(), [&](auto terrain) {
      return launcher_.reduce(part_.cells(), 1,
                              TakeCensus<Real, terrain>{metric<terrain>(), now_.velocity});
    });
  }
  RowSums means(const Block& block) override {
    return launcher_.reduce(block.within(part_.cells()), 1,
                            TakeMeans<Real>{now_.velocity, now_.temperature, projector_.pressure});
  }
  RowSums profile(const Forcing& forcing) override {
    set_mean_rises(forcing);
    update_viscosity();
    return with_constant(geometry_.has_terrain(), [&](auto terrain) {
      return launcher_.reduce(
          part_.cells(), 1,
          TakeProfile<Real, terrain>{fluxes<terrain, true>(), forces_.surface(forcing.surface),
                                     now_.temperature});
    });
  }
  void accumulate(std::int64_t sample) override {
    launcher_.cells(part_.cells(), 1,
                    Accumulate<Real>{now_.velocity, mean_, variance_, Real(1 / double(sample))});
    finish();
  }
  void fill_ghosts_of_means() override {
    for (const View<Real>& component : mean_.components) halos_.fill_mirrored(component);
    finish();
  }

  std::int64_t iterations() const override { return projector_.iterations; }

 private:
  void set_mean_rises(const Forcing& forcing) {
    if (!diffusivity_) return;
    mean_rises_.assign(std::vector<Real>(forcing.mean_rises.begin(), forcing.mean_rises.end()));
  }

  void update_viscosity() {
    if (model_.closure == Closure::none) return;
    with_constant(geometry_.has_terrain(), [&](auto terrain) {
      close_with(Gradients<Real, terrain>{metric<terrain>(), filters_});
    });
    halos_.fill_viscosity(viscosity_);
    if (diffusivity_) halos_.fill_viscosity(diffusivity_);
  }

  template <bool Terrain>
  void close_with(const Gradients<Real, Terrain>& gradients) {
    if (model_.closure == Closure::amd) {
      return launcher_.cells(
          part_.cells(), 1,
          MinimumDissipation<Real, Terrain>{
              gradients, Real(model_.closure_constant), molecular(), molecular() / Real(prandtl),
              mean_rises_.data(), now_.velocity, now_.temperature, viscosity_, diffusivity_});
    }
    with_constant(model_.closure == Closure::vreman, [&](auto vreman) {
      launcher_.cells(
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
    launcher_.cells(
        part_.cells(), halos_.depth(),
        TransportMomentum<Real, Terrain, Upwind>{of, stage, before.velocity, next_.velocity});
    if (!now_.temperature) return;
    launcher_.cells(part_.cells(), 0,
                    TransportHeat<Real, Terrain, Upwind>{of, stage, now_.temperature,
                                                         before.temperature, next_.temperature});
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

  Flow<Real> new_flow() {
    return {storage_.velocity(), model_.atmosphere.carries_heat ? storage_.field() : View<Real>{}};
  }

  const Part& part_;
  const Model& model_;
  Launcher launcher_;
  Storage<Real, Launcher> storage_{part_, launcher_};
  Geometry<Real> geometry_{storage_};
  Halos<Real, Launcher> halos_{storage_, geometry_};
  Projector<Real, Launcher> projector_{storage_, geometry_, halos_};
  Forces<Real, Launcher> forces_{storage_, geometry_};
  std::array<Sources<Real, Launcher>, 3> sources_{
      {{storage_, geometry_, x}, {storage_, geometry_, y}, {storage_, geometry_, z}}};
  const FilterLevel<Real>* filters_ = storage_.table(Tables<Real>::filters(model_));

  Flow<Real> now_ = new_flow(), next_ = new_flow();
  View<Real> viscosity_ = storage_.field();
  View<Real> diffusivity_ = model_.has_own_diffusivity() ? storage_.field() : View<Real>{};
  View<Real> drift_ = new_drift();
  Velocity<Real> mean_, variance_;
  exec::DeviceArray<Real> mean_rises_{launcher_.memory(), 0};
  exec::DeviceArray<Vec3> points_{launcher_.memory(), 0};
  exec::DeviceArray<double> samples_{launcher_.memory(), 0};
};

}  // namespace wakeline::wind
