#include "wakeline/lattice/subdomain.hpp"

#include <xxhash.h>

#include <cstring>

#include "wakeline/exec/device_backend.hpp"
#include "wakeline/lattice/cpu/cpu_backend.hpp"
#include "wakeline/lattice/device/make_backend.hpp"
#include "wakeline/lattice/setup/side_links.hpp"
#include "wakeline/lattice/start/initial_state.hpp"

namespace wakeline::lattice {
namespace {

template <class T>
std::uint64_t hash_of(const std::vector<T>& values) {
  return XXH3_64bits(values.data(), values.size() * sizeof(T));
}

std::unique_ptr<Backend> make_backend(const Plan& plan, Precision precision,
                                      const exec::Execution& execution) {
  if (!execution.device) return make_cpu_backend(plan, precision, execution);
  return exec::make_backend_on<Backend>(*execution.device, plan, precision);
}

}  // namespace

Subdomain::Subdomain(const Plan& plan, Precision precision, const exec::Execution& execution)
    : plan_(plan),
      ranks_(execution.ranks),
      threads_(execution.threads),
      device_(execution.device),
      backend_(make_backend(plan, precision, execution)),
      populations_halo_(plan.slab, backend_->packed_row_bytes()),
      trend_halo_(plan.slab, trend_bytes_a_row()) {}

void Subdomain::gather(RowField field,
                       const std::function<void(int, const Backend::Row&)>& take) const {
  Backend::Row row(row_size(field));
  const Rows rows = ranks_.is_root() ? Rows{0, plan_.grid.cells[1]} : plan_.slab.owned();
  for (int y = rows.first; y < rows.end(); ++y) {
    if (plan_.slab.owned().contains(y)) {
      read_row(y, row, field);
    } else {
      exec::Ranks::receive(plan_.slab.owner(y), std::as_writable_bytes(std::span(row)));
    }
    if (ranks_.is_root()) {
      take(y, row);
    } else {
      exec::Ranks::send(0, std::as_bytes(std::span(row)));
    }
  }
  check_devices();
}

void Subdomain::for_each_band(const std::function<void(Rows)>& work) const {
  const Rows owned = plan_.slab.owned();
  const int block = backend_->block_rows();
  for (int start = owned.first; start < owned.end(); start += block) {
    exec::for_each_band(threads_, std::min(block, owned.end() - start), [&](int first, int last) {
      work({start + first, last - first});
    });
  }
}

std::vector<Flow<double>> Subdomain::sample(const Window3& window, FlowSource source) const {
  std::vector<Flow<double>> flows(window.size());
  const std::size_t width = window.indices().layer(1, 0).count();
  const auto row = [&](int j) { return std::span(flows).subspan(j * width, width); };

  const auto rows_below = [&](int y) {
    return std::clamp((y - window.first[1] + window.stride - 1) / window.stride, 0,
                      window.count[1]);
  };
  const int first = rows_below(plan_.slab.owned().first),
            end = rows_below(plan_.slab.owned().end());
  const Window3 own{
      window.cell({0, first, 0}), {window.count[0], end - first, window.count[2]}, window.stride};
  if (own.size() > 0) backend_->sample(own, source, {row(first).data(), std::size_t(own.size())});
  for (int j = 0; j < window.count[1]; ++j) {
    const bool is_owned = j >= first && j < end;
    if (ranks_.is_root() && !is_owned) {
      exec::Ranks::receive(plan_.slab.owner(window.cell({0, j, 0})[1]),
                           std::as_writable_bytes(row(j)));
    } else if (!ranks_.is_root() && is_owned) {
      exec::Ranks::send(0, std::as_bytes(row(j)));
    }
  }
  check_devices();
  return flows;
}

std::vector<Flow<double>> Subdomain::sample(std::span<const Cell3> cells) const {
  const auto is_owned = [&](const Cell3& cell) { return plan_.slab.owned().contains(cell[1]); };
  std::vector<Cell3> own;
  std::ranges::copy_if(cells, std::back_inserter(own), is_owned);
  std::vector<Flow<double>> own_flows(own.size()), flows(cells.size());
  if (!own.empty()) backend_->sample(own, own_flows);
  for (std::size_t n = 0, next = 0; n < cells.size(); ++n) {
    if (is_owned(cells[n])) flows[n] = own_flows[next++];
  }
  ranks_.combine(flows);
  check_devices();
  return flows;
}

std::vector<double> Subdomain::outlet_trend() const {
  std::vector<double> local(plan_.perimeter), owned(plan_.perimeter);
  backend_->read_outlet_trend(0, local);
  for (const SideCell& cell : plan_.side_cells.rows(plan_.slab.owned())) {
    owned[cell.index] = local[cell.index];
  }
  ranks_.combine(owned);
  check_devices();
  return owned;
}

void Subdomain::start(std::span<const double> outlet_trend, std::span<const Kinematics> bodies) {
  for_each_band([&](Rows rows) {
    std::vector<std::uint8_t> row;
    for (int y = rows.first; y < rows.end(); ++y) {
      const Block cells = all_cells(plan_.grid).layer(1, y);
      row.clear();
      cells.for_each([&](const Cell3& cell) { row.push_back(plan_.kind_of(cell)); });
      plan_.moving.for_each_covered(
          bodies, y, [&](const Cell3& cell) { row[cells.place(cell)] = CellKind::solid; });
      backend_->write_solid(y, row);
    }
  });
  if (plan_.moving.carried_here) backend_->place_bodies(bodies);
  backend_->write_outlet_trend(0, outlet_trend);
  backend_->save_boundary_values(plan_.slab.owned());
}

std::vector<double> Subdomain::donors() const {
  std::vector<double> values(plan_.interfaces.donor_values);
  backend_->read_donors(values);
  return values;
}

void Subdomain::estimate_donors() {
  if (plan_.interfaces.donor_values == 0) return;
  std::vector<double> values(plan_.interfaces.donor_values);
  const InterfaceData data = plan_.interfaces.data(values.data(), nullptr, 0);
  const Block cells = all_cells(plan_.grid).layer(1, 0);
  for_each_band([&](Rows rows) {
    Backend::Row row;
    for (int y = rows.first; y < rows.end(); ++y) {
      read_row(y, row);
      with_stencil(dimensions_of(plan_.grid), [&]<class Stencil>(Stencil) {
        Populations<Stencil, double> f;
        for (const DonorRun& run : plan_.interfaces.donors.rows({y, 1})) {
          for (int n = 0; n < run.count; ++n) {
            std::copy_n(&row[cells.place({run.at[0] + n, 0, run.at[2]}) * f.size()], f.size(),
                        f.begin());
            f = before_collision(f, plan_.relaxation.time, plan_.accelerations(run.at));
            store_donor(f, run, n, data);
          }
        }
      });
    }
  });
  ranks_.combine(values);
  set_donors(values);
}

void Subdomain::share_donors() {
  if (ranks_.count() == 1) return;
  const Interfaces& interfaces = plan_.interfaces;
  const std::vector<double> local = donors();
  std::vector<double> owned(local.size());
  for (const DonorRun& run : interfaces.donors.all()) {
    for (std::size_t first = run.place; first < local.size(); first += interfaces.donor_pitch) {
      for (std::size_t n = 0, at = first; n < std::size_t(run.count); ++n, at += run.stride)
        owned[at] = local[at];
    }
  }
  ranks_.combine(owned);
  set_donors(owned);
}

/// A refill reads a neighbour before the streaming does, so a moving body uses up two rows of a
/// halo at every step.
int Subdomain::batch_steps() const {
  if (ranks_.count() == 1) return Batch::max_steps / queue_length();
  return plan_.slab.halo_depth() / (plan_.moving.straddle_ranks ? 2 : 1);
}

int Subdomain::queue_length() const { return ranks_.count() > 1 ? 1 : backend_->queue_length(); }

void Subdomain::submit(const Batch& batch) {
  if (ranks_.count() > 1) exchange_halos();
  backend_->submit(batch);
}

/// Calls `work` with where each outlet's cells in a halo's rows start on the perimeter and among
/// the halo's, and their number. A halo never has the grid's first or last row.
void Subdomain::for_each_trend(
    Rows rows, const std::function<void(int, std::size_t, std::size_t)>& work) const {
  std::size_t before = 0;
  for (const Side side : {Side{0, false}, Side{0, true}, Side{2, false}, Side{2, true}}) {
    if (plan_.sides[side.number()].rule != SideCondition::Rule::outlet) continue;
    const Block cells = cells_along(plan_.grid, side).along(1, rows.first, rows.end());
    work(Perimeter(plan_.grid).index(side, cells.low), before, cells.count());
    before += cells.count();
  }
}

std::size_t Subdomain::trend_bytes_a_row() const {
  std::size_t bytes = 0;
  for_each_trend({0, 1},
                 [&](int, std::size_t, std::size_t count) { bytes += count * sizeof(double); });
  return bytes;
}

void Subdomain::exchange_halos() {
  populations_halo_.run(
      [&](Rows rows, std::span<std::byte> bytes) { backend_->pack(rows, bytes); },
      [&](Rows rows, std::span<const std::byte> bytes) { backend_->unpack(rows, bytes); });

  std::vector<double> trend(plan_.slab.halo_depth() * trend_bytes_a_row() / sizeof(double));
  if (!trend.empty()) {
    trend_halo_.run(
        [&](Rows rows, std::span<std::byte> bytes) {
          for_each_trend(rows, [&](int first, std::size_t at, std::size_t count) {
            backend_->read_outlet_trend(first, {&trend[at], count});
          });
          std::memcpy(bytes.data(), trend.data(), bytes.size());
        },
        [&](Rows rows, std::span<const std::byte> bytes) {
          std::memcpy(trend.data(), bytes.data(), bytes.size());
          for_each_trend(rows, [&](int first, std::size_t at, std::size_t count) {
            backend_->write_outlet_trend(first, {&trend[at], count});
          });
        });
  }
  for (const bool above : {false, true}) backend_->save_boundary_values(plan_.slab.halo(above));
}

void Subdomain::collect(std::span<exec::Fixed> accumulators) {
  backend_->collect(accumulators);
  ranks_.sum(accumulators);
  check_devices();
}

std::vector<Diagnostics<double>> Subdomain::diagnose(bool track_change) {
  std::vector<Diagnostics<double>> rows(plan_.grid.cells[1]);
  const Rows owned = plan_.slab.owned();
  backend_->diagnose(track_change, std::span(rows).subspan(owned.first, owned.count));
  ranks_.combine(rows);
  check_devices();
  return rows;
}

std::uint64_t Subdomain::hash() const {
  std::vector<std::uint64_t> row_hashes(plan_.grid.cells[1]);
  for_each_band([&](Rows rows) {
    Backend::Row row;
    for (int y = rows.first; y < rows.end(); ++y) {
      read_row(y, row);
      row_hashes[y] = hash_of(row);
    }
  });
  ranks_.combine(row_hashes);
  check_devices();
  return hash_of(row_hashes);
}

void Subdomain::check_devices() const {
  if (!device_) return;
  const std::string failure = ranks_.first_text(device_->failure());
  if (!failure.empty()) throw exec::DeviceLost(failure);
}

}  // namespace wakeline::lattice
