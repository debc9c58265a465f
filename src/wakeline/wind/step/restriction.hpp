#pragma once

#include "wakeline/wind/kernels/nesting.hpp"
#include "wakeline/wind/step/patch_arrays.hpp"

namespace wakeline::wind {

/// Replaces the parent's flow under a nest by the nest's mean. The fluxes through the interfaces
/// are the parent's own, so it needs no further projection.
template <class Real, class Launcher>
class Restriction {
 public:
  using Arrays = PatchArrays<Real, Launcher>;

  Restriction(const Arrays& parent, const Arrays& nest, const Block& covered)
      : parent_(parent), nest_(nest), covered_(covered) {}

  /// Queues the nest's part.
  void read_nest() const {
    const Rows planes = nest_.part().slab.owned();
    with_constant(nest_.geometry.has_terrain(), [&](auto terrain) {
      unroll<4>([&](auto c) {
        if (c >= fields()) return;
        const Block sites = replaced(c).along(y, planes.first, planes.end());
        const View<Real> means = view(given_, given_by(rank()), c);
        nest_.launcher().for_each_cell(
            sites,
            Restrict<Real, decltype(terrain)::value, c>{
                nest_.geometry.template metric<decltype(terrain)::value>(), nest_.flow.velocity,
                nest_.flow.temperature, nest_.base, means},
            c == 0 ? 2 : 0);
      });
    });
  }

  /// These queue the parent's part, once the nest has finished. Over terrain, the second needs the
  /// ghosts of u and v.
  void replace_all_but_w() {
    if (is_shared()) deliver();
    replace<x>(0);
    replace<y>(0);
    if (fields() > centers) replace<centers>(0);
  }
  void replace_w() { replace<z>(parent_.geometry.has_terrain() ? 1 : 0); }

 private:
  bool is_shared() const { return nest_.part().ranks.count() > 1; }
  int rank() const { return nest_.part().ranks.index(); }
  int fields() const { return nest_.model().carried_fields(); }

  /// In the parent's cells, counted from the nest's corner. Over terrain, w on an interface changes
  /// with the wind beside it.
  Block replaced(int grid) const {
    Block block{{}, {covered_.size(x), covered_.size(y), covered_.size(z)}};
    if (grid == centers || nest_.model().mesh.grid().periodic[grid]) return block;
    const auto leans = [&](bool high) { return nest_.halos.leans({grid, high}); };
    return block.along(grid, leans(false) ? 0 : 1, block.high[grid] + (leans(true) ? 1 : 0));
  }

  /// The planes of the parent, likewise, that a rank averages and that it owns.
  Rows given_by(int rank) const {
    const Rows fine = nest_.part().slab.owned_by(rank);
    return {(fine.first + 1) / 2, (fine.end() + 1) / 2 - (fine.first + 1) / 2};
  }
  Rows taken_by(int rank) const {
    const Rows owned = parent_.part().slab.owned_by(rank);
    return common({owned.first - covered_.low[y], owned.count}, {0, covered_.size(y)});
  }
  static Rows common(Rows a, Rows b) {
    const int first = std::max(a.first, b.first);
    return {first, std::max(std::min(a.end(), b.end()) - first, 0)};
  }

  /// A list holds its `planes` as [plane][field][level][column].
  std::ptrdiff_t plane_size() const {
    return std::ptrdiff_t(fields()) * (covered_.size(z) + 1) * covered_.size(x);
  }
  View<Real> view(const exec::MirroredArray<Real>& list, Rows planes, int field) const {
    return {list.on_device(), field * plane_size() / fields() - planes.first * plane_size(),
            covered_.size(x), plane_size()};
  }

  void deliver() {
    const auto messages = [&](const exec::MirroredArray<Real>& list, Rows own, auto planes_of) {
      std::vector<exec::Ranks::Message> all;
      for (int other = 0; other < nest_.part().ranks.count(); ++other) {
        const Rows planes = common(own, (this->*planes_of)(other));
        if (planes.count == 0) continue;
        Real* first = list.on_host() + (planes.first - own.first) * plane_size();
        all.push_back({other, as_writable_bytes(std::span(first, planes.count * plane_size()))});
      }
      return all;
    };
    given_.queue_download(given_.size());
    nest_.launcher().finish();
    exec::Ranks::transfer(messages(given_, given_by(rank()), &Restriction::taken_by),
                          messages(taken_, taken_by(rank()), &Restriction::given_by));
    taken_.queue_upload(taken_.size());
  }

  template <int C>
  void replace(int reach) const {
    const Block own = replaced(C);
    const Block sites{offset_by(covered_.low, own.low), offset_by(covered_.low, own.high)};
    View<Real> means = view(is_shared() ? taken_ : given_, taken_by(rank()), C);
    means.origin -= covered_.low[x] + covered_.low[y] * means.plane + covered_.low[z] * means.row;
    with_constant(parent_.geometry.has_terrain(), [&](auto terrain) {
      parent_.launcher().for_each_cell(
          sites.within(parent_.part().cells()),
          TakeRestricted<Real, terrain, C>{parent_.geometry.template metric<terrain>(),
                                           parent_.flow.velocity, parent_.flow.temperature,
                                           parent_.base, means},
          reach);
    });
  }

  Arrays parent_, nest_;
  Block covered_;
  exec::MirroredArray<Real> given_{nest_.launcher(),
                                   std::size_t(given_by(rank()).count* plane_size())};
  exec::MirroredArray<Real> taken_{
      parent_.launcher(), is_shared() ? std::size_t(taken_by(rank()).count* plane_size()) : 0};
};

}  // namespace wakeline::wind
