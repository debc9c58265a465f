#pragma once

#include <cstring>
#include <map>

#include "wakeline/lattice/device/body_mover.hpp"
#include "wakeline/lattice/device/device_plan.hpp"
#include "wakeline/lattice/device/make_backend.hpp"
#include "wakeline/lattice/device/row_cache.hpp"
#include "wakeline/lattice/device/row_kernels.hpp"

namespace wakeline::lattice {
namespace device {

template <class Stencil, class Real, class Device>
class DeviceBackend final : public Backend {
  using Planes = ShiftedPlanes<Stencil, Real>;
  static constexpr int lanes = diagnostic_lanes(Stencil::dimensions),
                       lane_groups = Stencil::dimensions == 2 ? 8 : 32;

 public:
  DeviceBackend(const Plan& plan, Device& device)
      : plan_(plan),
        device_(device),
        row_cells_(plan.row_cells()),
        owned_(plan.slab.owned()),
        populations_(device, Stencil::size * row_cells_ * plan.slab.local_rows()),
        solid_(device, row_cells_ * owned_.count),
        planes_{populations_.data(), solid_.data(), plan.grid.cells[0],
                plan.grid.cells[2],  plan.slab,     {}},
        device_plan_(device, plan),
        accelerations_(device, plan),
        exact_accelerations_(device, plan),
        saved_(device, plan.saved_layout().size()),
        outlet_trend_(device, plan.perimeter),
        donors_(device, plan.interfaces.donor_values),
        ghosts_(device, plan.interfaces.ghost_values),
        discarded_(device, plan.accumulators.size()),
        kept_{room_for(RowField::tracked_flow), room_for(means_in(0)), room_for(means_in(1))},
        diagnostic_lanes_(device, std::size_t(lanes) * owned_.count),
        diagnostic_groups_(device, std::size_t(lane_groups) * owned_.count),
        diagnostic_rows_(device, owned_.count),
        cache_(device, plan.slab, PackedRow<Planes>::bytes(row_cells_)),
        in_flight_{make_batch_in_flight(), make_batch_in_flight()} {
    if (plan.moving.carried_here) mover_.emplace(plan, device);
  }
  DeviceBackend(const DeviceBackend&) = delete;
  DeviceBackend& operator=(const DeviceBackend&) = delete;
  ~DeviceBackend() override { device_.finish(); }

  void read_row(RowField field, int y, Row& row) const override {
    cache_.read(field_for(field), y, [&](std::byte* bytes) {
      std::copy_n(reinterpret_cast<const Real*>(bytes), row.size(), row.begin());
      const std::uint8_t* solid = PackedRow<Planes>::at(bytes, row_cells_).solid;
      for (std::size_t cell = 0; cell < row_cells_ && field == RowField::populations; ++cell) {
        if (solid[cell] == CellKind::solid)
          std::fill_n(&row[cell * Stencil::size], Stencil::size, 0);
      }
    });
  }

  void write_row(RowField field, int y, const Row& row) override {
    cache_.write(field_for(field), y, [&](std::byte* bytes) {
      std::ranges::transform(row, reinterpret_cast<Real*>(bytes),
                             [](double value) { return Real(value); });
    });
  }
  void write_solid(int y, std::span<const std::uint8_t> row) override {
    cache_.write(solid_field_, y,
                 [&](std::byte* bytes) { std::memcpy(bytes, row.data(), row.size()); });
  }
  int block_rows() const override { return cache_.block_rows(); }

  /// A window that outgrows the buffer goes through it in parts, which need no wait in between.
  void sample(const Window3& window, FlowSource source,
              std::span<Flow<double>> flows) const override {
    const std::span<std::byte> buffer = cache_.borrow_buffer();
    const std::size_t row_flows = window.indices().layer(1, 0).count(),
                      row_bytes = row_flows * sizeof(Flow<double>);
    const int most_rows = static_cast<int>(buffer.size() / row_bytes);
    for (int j = 0; j < window.count[1]; j += most_rows) {
      const int rows = std::min(most_rows, window.count[1] - j);
      const Window3 part{
          window.cell({0, j, 0}), {window.count[0], rows, window.count[2]}, window.stride};
      device_.for_each(
          part.count[0], rows * part.count[2],
          SampleWindow<Planes>{planes_, exact_accelerations_.rows(), part,
                               reinterpret_cast<Flow<double>*>(buffer.data()),
                               source.is_present() ? nullptr : kept(source.field), source.is_rms});
      device_.copy(&flows[j * row_flows], buffer.data(), rows * row_bytes);
    }
    device_.finish();
  }

  void sample(std::span<const Cell3> cells, std::span<Flow<double>> flows) const override {
    const std::span<std::byte> buffer = cache_.borrow_buffer();
    const std::size_t most = buffer.size() / (sizeof(Flow<double>) + sizeof(Cell3));
    auto* found = reinterpret_cast<Flow<double>*>(buffer.data());
    auto* wanted = reinterpret_cast<Cell3*>(found + most);
    for (std::size_t first = 0; first < cells.size(); first += most) {
      const std::size_t count = std::min(most, cells.size() - first);
      device_.copy(wanted, &cells[first], count * sizeof(Cell3));
      device_.for_each(int(count), 1,
                       SampleCells<Planes>{planes_, exact_accelerations_.rows(), wanted, found});
      device_.copy(&flows[first], found, count * sizeof(Flow<double>));
    }
    device_.finish();
  }

  void add_to(RowField means, bool is_first) override {
    using Kernel = AddToMeans<Planes>;
    cache_.flush();
    device_.for_each(int(row_cells_), owned_.count,
                     Kernel{planes_, accelerations_.rows(),
                            reinterpret_cast<typename Kernel::Means*>(kept(means)), is_first});
  }

  void place_bodies(std::span<const Kinematics> states) override {
    if (mover_) mover_->place(states);
  }

  void read_outlet_trend(int first, std::span<double> trend) const override {
    outlet_trend_.download(first, trend);
  }
  void write_outlet_trend(int first, std::span<const double> trend) override {
    outlet_trend_.upload(first, trend);
  }

  void read_donors(std::span<double> values) const override {
    std::ranges::copy(donors_.first(values.size()), values.begin());
  }
  void write_donors(std::span<const double> values) override {
    donors_.upload(0, std::vector<Real>(values.begin(), values.end()));
  }

  void fill_ghosts(const Backend& source, const Handover& handover) override {
    const auto& other = static_cast<const DeviceBackend&>(source);
    handover.refines ? fill_ghosts<true>(other, handover) : fill_ghosts<false>(other, handover);
  }

  std::size_t packed_row_bytes() const override { return populations_field_.row_bytes; }
  void pack(Rows rows, std::span<std::byte> bytes) const override {
    std::byte* buffer = cache_.borrow_buffer().data();
    populations_field_.queue_copy(rows, buffer, true);
    device_.copy(bytes.data(), buffer, bytes.size());
    device_.finish();
  }
  void unpack(Rows rows, std::span<const std::byte> bytes) override {
    std::byte* buffer = cache_.borrow_buffer().data();
    device_.copy(buffer, bytes.data(), bytes.size());
    populations_field_.queue_copy(rows, buffer, false);
    device_.finish();
  }

  void copy_accelerations() override {
    accelerations_.copy_again();
    exact_accelerations_.copy_again();
    device_plan_.probe_weights.copy_again();
    device_plan_.interface_links.copy_again();
    device_plan_.donors.copy_again();
  }

  void save_boundary_values(Rows rows) override {
    cache_.flush();
    const exec::MirroredArray<StepEntry>& entries = in_flight_[0].entries;
    entries.on_host()[0] = present_entry();
    entries.queue_upload(1);
    Launches launches{*this, {planes_, entries.on_device()}};
    save_for_next_step(launches, device_plan_.lists(rows));
    device_.finish();
  }

  /// The device runs one batch while the host reads the last and tabulates the next.
  int queue_length() const override { return static_cast<int>(in_flight_.size()); }

  void submit(const Batch& batch) override {
    cache_.flush();
    BatchInFlight& sent = in_flight_[submitted_++ % in_flight_.size()];
    sent.side_terms.upload(device_, batch.side_terms, batch.steps);
    sent.walls.upload(device_, batch.walls, batch.steps);
    std::ranges::copy(batch.commands, sent.commands.on_host());
    std::ranges::copy(batch.mass_corrections, sent.mass_corrections.on_host());
    for (int k = 0; k < batch.steps; ++k) sent.entries.on_host()[k] = next_entry(batch, k, sent);
    if (mover_ && !mover_->is_recordable()) {
      queue_batch(sent, batch.steps);
    } else {
      exec::Device::Recording& recording = sent.recordings[batch.steps];
      if (!recording) recording = device_.record([&] { queue_batch(sent, batch.steps); });
      recording();
    }
    sent.wait = device_.mark();
  }

  void collect(std::span<exec::Fixed> accumulators) override {
    const BatchInFlight& oldest = in_flight_[collected_++ % in_flight_.size()];
    oldest.wait();
    std::copy_n(oldest.accumulators.on_host(), accumulators.size(), accumulators.begin());
  }

  void diagnose(bool track_change, std::span<Diagnostics<double>> rows) override {
    cache_.flush();
    device_.for_each(lanes, owned_.count,
                     DiagnoseLanes<Planes>{planes_, accelerations_.rows(),
                                           track_change ? kept(RowField::tracked_flow) : nullptr,
                                           diagnostic_lanes_.data()});
    device_.for_each(
        lane_groups * owned_.count, 1,
        MergeLanes{diagnostic_lanes_.data(), lanes / lane_groups, diagnostic_groups_.data()});
    device_.for_each(owned_.count, 1,
                     MergeLanes{diagnostic_groups_.data(), lane_groups, diagnostic_rows_.data()});
    diagnostic_rows_.download(0, rows);
  }

 private:
  /// The `Lattice` of `advance`: each call queues one launch.
  struct Launches {
    const DeviceBackend& backend;
    StepKernel<Planes> kernel;

    /// Nothing moves. The step's entry has the next Shift, which is the streaming.
    void stream() const {}

    template <class Phase, class... Items>
    void for_each(Phase /*phase*/, std::span<const Items>... lists) const {
      const OverLists<Planes, Phase, Items...> all{kernel, {lists}...};
      exec::for_whole_blocks(backend.device_, all.count(), all);
    }

    void collide() const {
      const bool is_forced = !backend.plan_.accelerations.profiles().empty();
      std::visit([&](const auto& by) { is_forced ? collide_by<true>(by) : collide_by<false>(by); },
                 make_collision<Stencil, Real>(backend.plan_.relaxation));
    }
    template <bool Forced, class Operator>
    void collide_by(const Operator& collision) const {
      backend.device_.for_each(
          kernel.planes.columns, kernel.planes.slab.local_rows() * kernel.planes.layers,
          Collide<Planes, Operator, Forced>{kernel, collision, backend.accelerations_.rows()});
    }
  };

  /// The tables and sums of a batch that has been submitted and not yet collected.
  struct BatchInFlight {
    exec::MirroredArray<StepEntry> entries;
    exec::MirroredArray<exec::Fixed> accumulators;
    exec::MirroredArray<double> mass_corrections;
    exec::MirroredArray<Command> commands;
    DeviceTable<double> side_terms;
    DeviceTable<WallMotion> walls;
    std::map<int, exec::Device::Recording> recordings;  ///< by the number of steps
    exec::Device::Mark wait;
  };

  BatchInFlight make_batch_in_flight() const {
    constexpr std::size_t steps = Batch::max_steps;
    return {{device_, steps},
            {device_, steps * plan_.accumulators.size()},
            {device_, steps * plan_.accumulators.bodies},
            {device_, steps * plan_.accumulators.moving_bodies}};
  }

  template <bool Refines>
  void fill_ghosts(const DeviceBackend& source, const Handover& handover) {
    FillGhosts<Stencil, Real, Refines> all{};
    for (std::size_t face = 0; face < handover.to.size(); ++face) {
      const Transfer<Stencil, Real> transfer = handover.transfer<Stencil>(
          face, source.plan_, source.donors_.data(), plan_, ghosts_.data());
      for (const Interfaces::Face::Overhang& line : handover.from[face].overhangs)
        device_.for_each(2 * line.count, 1,
                         Extrapolate<Stencil, Real>{transfer, handover.from[face].donors, line});
      const auto [count, rows] = handover.items(face, Stencil::dimensions);
      all.add(transfer, count, rows);
    }
    device_.for_each(all.columns, all.rows, all);
  }

  void queue_batch(const BatchInFlight& sent, int steps) {
    const std::size_t sums = std::size_t(steps) * plan_.accumulators.size();
    sent.entries.queue_upload(steps);
    sent.mass_corrections.queue_upload(std::size_t(steps) * plan_.accumulators.bodies);
    sent.commands.queue_upload(std::size_t(steps) * plan_.accumulators.moving_bodies);
    device_.clear(sent.accumulators.on_device(), sums * sizeof(exec::Fixed));
    for (int k = 0; k < steps; ++k) {
      Launches launches{*this, {planes_, sent.entries.on_device() + k}};
      const StepLists lists = device_plan_.lists({0, plan_.grid.cells[1]});
      if (mover_)
        mover_->queue_step(launches.kernel, sent.commands.on_device(), lists.side_cells, k, steps);
      advance(launches, lists);
    }
    sent.accumulators.queue_download(sums);
  }

  /// That of the last step submitted, without its tables and sums.
  StepEntry present_entry() const {
    StepEntry entry{.shift = planes_.shift,
                    .step = {.sides = device_plan_.sides.data(),
                             .body_links = device_plan_.body_links.data(),
                             .outlet_trend = outlet_trend_.data(),
                             .kept_stress = 1 - 1 / plan_.relaxation.time,
                             .sum_scale = plan_.accumulators.scale},
                    .discarded = discarded_.data()};
    plan_.saved_layout().point(entry.step, saved_.data(), steps_taken_);
    return entry;
  }

  /// Counts step `k` of the batch as taken.
  StepEntry next_entry(const Batch& batch, int k, const BatchInFlight& sent) {
    const Shift before = std::exchange(planes_.shift, planes_.next_shift());
    ++steps_taken_;
    StepEntry entry = present_entry();
    entry.shift_before = before;
    entry.is_guarded = batch.is_guarded(k);
    entry.side_amplitudes = batch.side_amplitudes[k];
    entry.accumulator_count = plan_.accumulators.size();
    entry.step.side_amplitudes = sent.entries.on_device()[k].side_amplitudes.data();
    entry.step.side_terms = sent.side_terms.on_device() + k * batch.side_terms.stride;
    entry.step.mass_corrections = sent.mass_corrections.on_device() + k * plan_.accumulators.bodies;
    entry.step.interface = plan_.interfaces.data(donors_.data(), ghosts_.data(), batch.done + k,
                                                 batch.interface_density);
    entry.step.walls = sent.walls.on_device() + k * batch.walls.stride;
    entry.step.accumulators = sent.accumulators.on_device() + k * entry.accumulator_count;
    return entry;
  }

  /// For an array that has some `values` for each cell of the owned rows.
  template <class T>
  RowCache::Field field_of(const exec::DeviceArray<T>& array, int values) const {
    const std::size_t width = values * row_cells_;
    return {width * sizeof(T), [this, &array, width](Rows rows, void* buffer, bool to_buffer) {
              void* own = array.data() + width * (rows.first - owned_.first);
              device_.copy(to_buffer ? buffer : own, to_buffer ? own : buffer,
                           rows.count * width * sizeof(T));
            }};
  }

  const RowCache::Field& field_for(RowField field) const {
    return field == RowField::populations ? populations_field_ : kept_fields_[int(field) - 1];
  }

  exec::DeviceArray<Real> room_for(RowField field) const {
    return {device_, kept_components(plan_, field) * row_cells_ * owned_.count};
  }
  Real* kept(RowField field) const { return kept_[int(field) - 1].data(); }
  RowCache::Field field_of(RowField field) const {
    return field_of(kept_[int(field) - 1], components_of(field, Stencil::dimensions));
  }

  const Plan& plan_;
  Device& device_;
  std::size_t row_cells_;
  Rows owned_;
  exec::DeviceArray<Real> populations_;
  exec::DeviceArray<std::uint8_t> solid_;
  Planes planes_;
  DevicePlan device_plan_;
  DeviceAccelerations<Real> accelerations_;
  DeviceAccelerations<double> exact_accelerations_;
  std::optional<BodyMover<Planes, Device>> mover_;
  exec::DeviceArray<double> saved_, outlet_trend_;
  exec::DeviceArray<Real> donors_, ghosts_;
  exec::DeviceArray<exec::Fixed> discarded_;
  std::array<exec::DeviceArray<Real>, 3> kept_;  ///< each RowField after the populations
  exec::DeviceArray<Diagnostics<double>> diagnostic_lanes_, diagnostic_groups_, diagnostic_rows_;
  mutable RowCache cache_;
  RowCache::Field solid_field_ = field_of(solid_, 1);
  std::array<RowCache::Field, 3> kept_fields_{field_of(RowField::tracked_flow),
                                              field_of(means_in(0)), field_of(means_in(1))};
  RowCache::Field populations_field_{
      PackedRow<Planes>::bytes(row_cells_), [this](Rows rows, std::byte* buffer, bool to_buffer) {
        device_.for_each(planes_.columns, rows.count * planes_.layers,
                         CopyRows<Planes>{planes_, rows.first, buffer, to_buffer});
      }};
  std::array<BatchInFlight, 2> in_flight_;
  std::size_t steps_taken_ = 0, submitted_ = 0, collected_ = 0;
};

}  // namespace device

template <class Device>
std::unique_ptr<Backend> make_device_backend(const Plan& plan, Precision precision,
                                             Device& device) {
  return with_stencil(
      dimensions_of(plan.grid), [&]<class Stencil>(Stencil) -> std::unique_ptr<Backend> {
        if (precision == Precision::float64)
          return std::make_unique<device::DeviceBackend<Stencil, double, Device>>(plan, device);
        return std::make_unique<device::DeviceBackend<Stencil, float, Device>>(plan, device);
      });
}

}  // namespace wakeline::lattice
