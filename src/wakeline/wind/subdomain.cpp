#include "wakeline/wind/subdomain.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include "wakeline/exec/device_backend.hpp"
#include "wakeline/wind/kernels/ghosts.hpp"

namespace wakeline::wind {
namespace {

Slab slab_of(const Model& model, const exec::Ranks& ranks) {
  const Grid3& grid = model.mesh.grid();
  const int most = std::clamp(grid.cells[y] / ghost_layers, 1, grid.cells[x]);
  if (ranks.count() > most) {
    throw InputError(
        {},
        fmt::format("{} ranks are too many for {}{} x {} columns of cells", ranks.count(),
                    model.level > 0 ? "a nest of " : "", grid.cells[x], grid.cells[y]),
        fmt::format("use at most {}, with more threads in each", most));
  }
  return {grid.cells[y], grid.periodic[y], ranks.index(), ranks.count(), ghost_layers};
}

std::unique_ptr<Backend> make_backend(const Part& part, const exec::Execution& execution) {
  if (!execution.device) return make_cpu_backend(part, execution);
  return exec::make_backend_on<Backend>(*execution.device, part);
}

}  // namespace

Subdomain::Subdomain(const Model& model, const exec::Execution& execution)
    : part_{model, execution.ranks, slab_of(model, execution.ranks)},
      device_(execution.device),
      backend_(make_backend(part_, execution)) {}

std::vector<Field> Subdomain::fields(bool means) const {
  std::vector list{Field::u, Field::v, Field::w, Field::pressure};
  if (part_.model.atmosphere.carries_heat) list.push_back(Field::temperature);
  for (int n = 0; n < 6 && means && part_.model.keeps_mean_fields; ++n) {
    list.push_back(Field::mean_u + n);
  }
  return list;
}

std::vector<double> Subdomain::gather(Field field, const Block& block) const {
  const Block own = block.within(part_.faces());
  std::vector<double> values = backend_->read(field, own);
  if (ranks().count() > 1) {
    if (own.count() > 0) values.insert(values.begin(), block.place(own.low), 0);
    values.resize(block.count());
    ranks().combine(values);
  }
  check_devices();
  return values;
}

std::vector<double> Subdomain::gather_at_centers(Field field, const Block& block) const {
  const int axis = grid_of(field);
  if (axis == centers) return gather(field, block);
  const Block faces = block.along(axis, block.low[axis], block.high[axis] + 1);
  const std::vector<double> on_faces = gather(field, faces);
  std::vector<double> values;
  values.reserve(block.count());
  block.for_each([&](Cell3 cell) {
    const double low = on_faces[faces.place(cell)];
    ++cell[axis];
    values.push_back((low + on_faces[faces.place(cell)]) / 2);
  });
  return values;
}

/// A device sends many planes in each transfer, but not so many that they strain its memory.
void Subdomain::for_each_own_plane(Field field,
                                   const std::function<void(int, std::span<double>)>& visit) const {
  constexpr std::ptrdiff_t most_values = 1 << 22;
  const Block own = part_.cells();
  const std::ptrdiff_t plane = own.layer(y, 0).count();
  const int planes = device_ ? int(std::max<std::ptrdiff_t>(most_values / plane, 1)) : 1;
  for (int first = own.low[y]; first < own.high[y]; first += planes) {
    const int end = std::min(first + planes, own.high[y]);
    std::vector<double> values = backend_->read(field, own.along(y, first, end));
    for (int j = first; j < end; ++j)
      visit(j, std::span(values).subspan((j - first) * plane, plane));
  }
}

void Subdomain::stream(Field field,
                       const std::function<void(int, std::span<const double>)>& take) const {
  for_each_own_plane(field, [&](int j, std::span<const double> plane) {
    ranks().is_root() ? take(j, plane) : exec::Ranks::send(0, std::as_bytes(plane));
  });
  const Block all = part_.model.mesh.cells();
  std::vector<double> plane(all.layer(y, 0).count());
  for (int j = part_.slab.owned().end(); j < all.high[y] && ranks().is_root(); ++j) {
    exec::Ranks::receive(part_.slab.owner(j), std::as_writable_bytes(std::span(plane)));
    take(j, plane);
  }
  check_devices();
}

std::uint64_t Subdomain::hash() const {
  std::vector<std::uint64_t> by_plane(part_.model.mesh.grid().cells[y]);
  for (const Field field : fields(false)) {
    if (field == Field::pressure) continue;
    for_each_own_plane(field, [&](int j, std::span<double> plane) {
      for (double& value : plane) value += 0.0;  // no -0
      by_plane[j] = XXH3_64bits_withSeed(plane.data(), plane.size_bytes(), by_plane[j]);
    });
  }
  ranks().combine(by_plane);
  check_devices();
  return XXH3_64bits(by_plane.data(), by_plane.size() * sizeof(std::uint64_t));
}

void Subdomain::check_devices() const {
  if (!device_) return;
  const std::string failure = ranks().first_text(device_->failure());
  if (!failure.empty()) throw exec::DeviceLost(failure);
}

}  // namespace wakeline::wind
