#pragma once

#include <map>
#include <mutex>

#include "wakeline/lattice/device/device_plan.hpp"
#include "wakeline/lattice/device/make_backend.hpp"
#include "wakeline/lattice/device/moving_band.hpp"
#include "wakeline/lattice/device/row_kernels.hpp"

namespace wakeline::lattice {
namespace device {

template <class Real, class Device>
class DeviceBackend final : public Backend {
 public:
  DeviceBackend(const Plan& plan, Device& device)
      : plan_(plan),
        device_(device),
        columns_(plan.grid.cells[0]),
        owned_(plan.slab.owned()),
        populations_(device, Stencil::size * columns_ * plan.slab.local_rows()),
        planes_{populations_.data(), plan.grid.cells[0], plan.slab, {}},
        lists_(device, plan),
        solid_(device, columns_ * owned_.count),
        edge_held_(device, 2 * slots()),
        behind_held_(device, 2 * links()),
        body_held_(device, 2 * links()),
        outlet_trend_(device, plan.perimeter),
        discarded_(device, plan.tallies.size()),
        last_flow_(device, plan.change_metrics ? columns_ * owned_.count : 0),
        census_lanes_(device, std::size_t(census_lanes) * owned_.count),
        census_rows_(device, owned_.count),
        row_buffer_(device, columns_ * std::max(plan.slab.halo_depth(), 1)),
        flights_{make_flight(), make_flight()} {
    if (plan.moving.carried_here) band_.emplace(plan, device);
  }
  DeviceBackend(const DeviceBackend&) = delete;
  DeviceBackend& operator=(const DeviceBackend&) = delete;
  ~DeviceBackend() override { device_.finish(); }

  void read_row(int y, Row& row) const override {
    std::vector<Populations<Real>> stored(columns_);
    pack({y, 1}, std::as_writable_bytes(std::span(stored)));
    convert(stored, row);
    const std::vector<std::uint8_t> solid = solid_row(y);
    for (std::size_t x = 0; x < columns_; ++x) {
      if (solid[x] != 0) row[x] = {};
    }
  }
  void write_row(int y, const Row& row) override {
    std::vector<Populations<Real>> stored(columns_);
    convert(row, stored);
    unpack({y, 1}, std::as_bytes(std::span(stored)));
  }

  void sample_row(Cell2 first, int stride, std::span<Flow<float>> flows) const override {
    const int y = first[1];
    Row row(columns_);
    read_row(y, row);
    const std::vector<std::uint8_t> solid = solid_row(y);
    for (int n = 0, x = first[0]; n < std::ssize(flows); ++n, x += stride) {
      flows[n] = sampled_flow(row[x], plan_.accelerations({x, y}), solid[x] != 0);
    }
  }

  void read_row(int y, TrackedRow& row) const override {
    std::vector<Flow<Real>> stored(columns_);
    const std::scoped_lock lock(one_thread_);
    last_flow_.download(columns_ * (y - owned_.first), stored);
    convert(stored, row);
  }
  void write_row(int y, const TrackedRow& row) override {
    std::vector<Flow<Real>> stored(columns_);
    convert(row, stored);
    const std::scoped_lock lock(one_thread_);
    last_flow_.upload(columns_ * (y - owned_.first), stored);
  }

  void write_solid(int y, std::span<const std::uint8_t> row) override {
    const std::scoped_lock lock(one_thread_);
    solid_.upload(columns_ * (y - owned_.first), row);
  }
  void place_bodies(std::span<const BodyState> states) override {
    if (band_) band_->place(states);
  }

  void read_outlet_trend(int first, std::span<double> trend) const override {
    outlet_trend_.download(first, trend);
  }
  void write_outlet_trend(int first, std::span<const double> trend) override {
    outlet_trend_.upload(first, trend);
  }

  std::size_t packed_row_bytes() const override { return columns_ * sizeof(Populations<Real>); }
  void pack(Rows rows, std::span<std::byte> bytes) const override {
    const std::scoped_lock lock(one_thread_);
    over_rows(rows.count, CopyRows<Real>{planes_, rows.first, row_buffer_.data(), true});
    device_.copy(bytes.data(), row_buffer_.data(), bytes.size());
    device_.finish();
  }
  void unpack(Rows rows, std::span<const std::byte> bytes) override {
    const std::scoped_lock lock(one_thread_);
    device_.copy(row_buffer_.data(), bytes.data(), bytes.size());
    over_rows(rows.count, CopyRows<Real>{planes_, rows.first, row_buffer_.data(), false});
    device_.finish();
  }

  void copy_accelerations() override { lists_.copy_accelerations(plan_); }

  void hold_boundaries(Rows rows) override {
    const exec::MirroredArray<StepEntry>& entries = flights_[0].entries;
    entries.on_host()[0] = present_entry();
    entries.queue_upload(1);
    over_list(MeasureAndHold<Real>{{planes_, entries.on_device()},
                                   lists_.edges.data(),
                                   lists_.body_links.rows(rows),
                                   lists_.cells_behind.rows(rows),
                                   lists_.edge_cells.rows(rows),
                                   lists_.taps.all(),
                                   solid_.data(),
                                   false});
    device_.finish();
  }

  /// The device runs one batch while the host reads the last and tabulates the next.
  int queue_length() const override { return static_cast<int>(flights_.size()); }

  void submit(const Batch& batch) override {
    Flight& flight = flights_[submitted_++ % flights_.size()];
    flight.pushes.upload(device_, batch.pushes, batch.steps);
    flight.walls.upload(device_, batch.walls, batch.steps);
    std::ranges::copy(batch.commands, flight.commands.on_host());
    std::ranges::copy(batch.refunds, flight.refunds.on_host());
    for (int k = 0; k < batch.steps; ++k) {
      const Shift before = std::exchange(planes_.shift, planes_.next_shift());
      parity_ = 1 - parity_;
      StepEntry& entry = flight.entries.on_host()[k] = present_entry();
      entry.shift_before = before;
      entry.commands = flight.commands.on_device() + k * plan_.tallies.moving_bodies;
      entry.guarded = batch.is_guarded(k);
      entry.level = batch.levels[k];
      entry.step.refund = flight.refunds.on_device() + k * plan_.tallies.bodies;
      entry.step.level = flight.entries.on_device()[k].level.data();
      entry.step.push = flight.pushes.on_device() + k * batch.pushes.stride;
      entry.step.walls = flight.walls.on_device() + k * batch.walls.stride;
      entry.step.tallies = flight.tallies.on_device() + k * plan_.tallies.size();
    }
    if (band_ && !band_->is_recordable()) {
      queue_batch(flight, batch.steps);
    } else {
      exec::Device::Recording& recording = flight.recordings[batch.steps];
      if (!recording) recording = device_.record([&] { queue_batch(flight, batch.steps); });
      recording();
    }
    flight.wait = device_.mark();
  }

  void collect(std::span<exec::Fixed> tallies) override {
    const Flight& flight = flights_[collected_++ % flights_.size()];
    flight.wait();
    std::copy_n(flight.tallies.on_host(), tallies.size(), tallies.begin());
  }

  void take_census(bool track_change, std::span<Census<double>> rows) override {
    device_.for_each(
        census_lanes, owned_.count,
        CountLanes<Real>{planes_, lists_.profile_of_row.data(), solid_.data(),
                         track_change ? last_flow_.data() : nullptr, census_lanes_.data()});
    device_.for_each(owned_.count, 1, MergeLanes<Real>{census_lanes_.data(), census_rows_.data()});
    census_rows_.download(0, rows);
  }

 private:
  std::vector<std::uint8_t> solid_row(int y) const {
    std::vector<std::uint8_t> solid(columns_);
    const std::scoped_lock lock(one_thread_);
    solid_.download(columns_ * (y - owned_.first), solid);
    return solid;
  }

  /// The tables and sums of one batch in flight.
  struct Flight {
    exec::MirroredArray<StepEntry> entries;
    exec::MirroredArray<exec::Fixed> tallies;
    exec::MirroredArray<double> refunds;
    exec::MirroredArray<BodyState> commands;
    DeviceTable<double> pushes;
    DeviceTable<WallMotion> walls;
    std::map<int, exec::Device::Recording> recordings;  ///< by the number of steps
    exec::Device::Mark wait;
  };

  void queue_batch(const Flight& flight, int steps) {
    const std::size_t sums = std::size_t(steps) * plan_.tallies.size();
    flight.entries.queue_upload(steps);
    flight.refunds.queue_upload(std::size_t(steps) * plan_.tallies.bodies);
    flight.commands.queue_upload(std::size_t(steps) * plan_.tallies.moving_bodies);
    device_.clear(flight.tallies.on_device(), sums * sizeof(exec::Fixed));
    for (int k = 0; k < steps; ++k) queue_step({planes_, flight.entries.on_device() + k});
    flight.tallies.queue_download(sums);
  }

  /// One time step.
  void queue_step(const StepKernel<Real>& step) {
    if (band_) band_->queue_step(step, solid_.data());
    over_list(Release<Real>{step, lists_.body_links.all(), lists_.edge_links.all()});
    over_list(Impose<Real>{step, lists_.edges.data(), lists_.imposing_cells.all()});
    std::visit([&](const auto& collision) { queue_collision(step, collision); },
               make_collision<Real>(plan_.relaxation));
    over_list(MeasureAndHold<Real>{step, lists_.edges.data(), lists_.body_links.all(),
                                   lists_.cells_behind.all(), lists_.edge_cells.all(),
                                   lists_.taps.all(), solid_.data(), true});
  }

  template <class Operator>
  void queue_collision(const StepKernel<Real>& step, const Operator& collision) {
    const int rows = plan_.slab.local_rows();
    if (plan_.accelerations.profiles().empty()) {
      over_rows(rows, Collide<Real, Operator, false>{step, collision, nullptr, solid_.data()});
    } else {
      over_rows(rows, Collide<Real, Operator, true>{step, collision, lists_.profile_of_row.data(),
                                                    solid_.data()});
    }
  }

  StepEntry present_entry() const {
    return {.shift = planes_.shift,
            .step = {.edge_held_before = edge_held_.data() + (1 - parity_) * slots(),
                     .edge_held = edge_held_.data() + parity_ * slots(),
                     .behind_held_before = behind_held_.data() + (1 - parity_) * links(),
                     .behind_held = behind_held_.data() + parity_ * links(),
                     .body_held = body_held_.data(),
                     .outlet_trend = outlet_trend_.data()},
            .discarded = discarded_.data()};
  }

  Flight make_flight() const {
    return {{device_, Batch::max_steps},
            {device_, std::size_t(Batch::max_steps) * plan_.tallies.size()},
            {device_, std::size_t(Batch::max_steps) * plan_.tallies.bodies},
            {device_, std::size_t(Batch::max_steps) * plan_.tallies.moving_bodies}};
  }
  std::size_t links() const { return plan_.body_links.all().size(); }
  std::size_t slots() const { return 3 * std::size_t(plan_.perimeter); }

  template <class Kernel>
  void over_list(const Kernel& kernel) const {
    device_.for_each(kernel.count(), 1, kernel);
  }
  template <class Kernel>
  void over_rows(int rows, const Kernel& kernel) const {
    device_.for_each(planes_.columns, rows, kernel);
  }

  template <class From, class To>
  static void convert(const std::vector<From>& from, std::vector<To>& to) {
    for (std::size_t x = 0; x < from.size(); ++x) assign(to[x], from[x]);
  }

  const Plan& plan_;
  Device& device_;
  std::size_t columns_;
  Rows owned_;
  exec::DeviceArray<Real> populations_;
  ShiftedPlanes<Real> planes_;
  DevicePlan<Real> lists_;
  exec::DeviceArray<std::uint8_t> solid_;
  std::optional<MovingBand<Real, Device>> band_;
  std::size_t parity_ = 0;
  exec::DeviceArray<double> edge_held_, behind_held_, body_held_, outlet_trend_;
  exec::DeviceArray<exec::Fixed> discarded_;
  exec::DeviceArray<Flow<Real>> last_flow_;
  exec::DeviceArray<Census<Real>> census_lanes_;
  exec::DeviceArray<Census<double>> census_rows_;
  exec::DeviceArray<Populations<Real>> row_buffer_;
  mutable std::mutex one_thread_;
  std::array<Flight, 2> flights_;
  std::size_t submitted_ = 0, collected_ = 0;
};

}  // namespace device

template <class Device>
std::unique_ptr<Backend> make_device_backend(const Plan& plan, Precision precision,
                                             Device& device) {
  if (precision == Precision::float64) {
    return std::make_unique<device::DeviceBackend<double, Device>>(plan, device);
  }
  return std::make_unique<device::DeviceBackend<float, Device>>(plan, device);
}

}  // namespace wakeline::lattice
