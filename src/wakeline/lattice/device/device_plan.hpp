#pragma once

#include <optional>
#include <vector>

#include "wakeline/exec/device_array.hpp"
#include "wakeline/lattice/batch.hpp"
#include "wakeline/lattice/device/step_kernels.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice::device {

/// One of a plan's lists, in a device's memory.
template <class Item>
class DeviceList {
 public:
  DeviceList(exec::Device& device, const RowLists<Item>& list)
      : list_(list), items_(device, list.all()) {}

  void copy_again() { items_.upload(0, list_.all()); }

  const Item* data() const { return items_.data(); }
  std::span<const Item> rows(Rows rows) const {
    const std::span<const Item> part = list_.rows(rows);
    return {data() + (part.data() - list_.all().data()), part.size()};
  }

 private:
  const RowLists<Item>& list_;
  exec::DeviceArray<Item> items_;
};

/// A batch's table in a device's memory. It is uploaded only when it has changed.
template <class T>
class DeviceTable {
 public:
  const T* on_device() const { return array_ ? array_->on_device() : nullptr; }

  void upload(exec::Device& device, const Batch::Table<T>& table, int steps) {
    if (array_ && revision_ == table.revision) return;
    if (!array_) array_.emplace(device, table.values.size());
    const std::size_t count = table.width + (steps - 1) * table.stride;
    std::copy_n(table.values.begin(), count, array_->on_host());
    array_->queue_upload(count);
    revision_ = table.revision;
  }

 private:
  std::optional<exec::MirroredArray<T>> array_;
  std::uint64_t revision_ = 0;
};

/// A plan's accelerations in a device's memory, in one precision.
template <class Real>
class DeviceAccelerations {
 public:
  DeviceAccelerations(exec::Device& device, const Plan& plan)
      : plan_(plan),
        profiles_(device, plan.accelerations.profiles().size() * plan.grid.cells[0]),
        rows_(device, std::size_t(plan.slab.local_rows()) * plan.grid.cells[2]) {
    std::vector<const Vector<Real>*> rows(rows_.size());
    const int layers = plan.grid.cells[2];
    for (int line = 0; line < std::ssize(rows); ++line) {
      const std::optional<int> profile =
          plan.accelerations.profile_of(plan.slab.global(line / layers), line % layers);
      if (profile) rows[line] = profiles_.data() + std::size_t(*profile) * plan.grid.cells[0];
    }
    rows_.upload(0, rows);
    copy_again();
  }

  void copy_again() {
    std::vector<Vector<Real>> joined;
    for (const Accelerations::Profile& profile : plan_.accelerations.profiles()) {
      for (const Vector<double>& at : profile)
        joined.push_back({Real(at.x), Real(at.y), Real(at.z)});
    }
    profiles_.upload(0, joined);
  }

  AccelerationRows<Real> rows() const { return {rows_.data()}; }

 private:
  const Plan& plan_;
  exec::DeviceArray<Vector<Real>> profiles_;
  exec::DeviceArray<const Vector<Real>*> rows_;
};

/// A plan's sides and lists, in a device's memory.
struct DevicePlan {
  DevicePlan(exec::Device& device, const Plan& plan)
      : sides(device, plan.sides),
        side_links(device, plan.side_links),
        body_links(device, plan.body_links),
        imposed_cells(device, plan.imposed_cells),
        side_cells(device, plan.side_cells),
        cells_behind(device, plan.cells_behind),
        probe_weights(device, plan.probe_weights),
        interface_links(device, plan.interfaces.links),
        donors(device, plan.interfaces.donors) {}

  StepLists lists(Rows rows) const {
    return {side_links.rows(rows),      body_links.rows(rows),   imposed_cells.rows(rows),
            side_cells.rows(rows),      cells_behind.rows(rows), probe_weights.rows(rows),
            interface_links.rows(rows), donors.rows(rows)};
  }

  exec::DeviceArray<SideCondition> sides;
  DeviceList<SideLink> side_links;
  DeviceList<BodyLink> body_links;
  DeviceList<SideCell> imposed_cells, side_cells;
  DeviceList<CellBehind> cells_behind;
  DeviceList<ProbeWeight> probe_weights;
  DeviceList<InterfaceRun> interface_links;
  DeviceList<DonorRun> donors;
};

}  // namespace wakeline::lattice::device
