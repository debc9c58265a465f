// Compiled once for each instruction set, which WAKELINE_INSTRUCTION_SET names. Everything is
// flattened into functions that are local to this file, so no wide code can leak to another set.
#include "wakeline/lattice/cpu/row_kernels.hpp"

#include <cstring>
#include "wakeline/exec/simd.hpp"
#include "wakeline/lattice/kernels/means.hpp"

namespace wakeline::lattice::cpu {
namespace {

template <class Stencil, class Real>
struct Loops {
  using Pack = exec::Pack<Real>;
  using Row = typename RowKernels<Stencil, Real>::Row;
  using Upcoming = typename RowKernels<Stencil, Real>::Upcoming;
  static constexpr int lanes = Pack::size;
  static constexpr bool is_plane = Stencil::dimensions == 2;

  /// In the natural order, what is needed next lies further on in each line.
  struct InOrder {
    static constexpr int ahead = 480;
  };

  [[gnu::flatten]] static void join_pieces(const Row& row) {
    unroll<Stencil::size>([&](auto q) {
      constexpr int cx = Stencil::cx(q);
      Real* line = row.cells.lines[q];
      if (cx > 0) Pack::load_unaligned(line + row.width - lanes - 1).store_aligned(line - lanes);
      if (cx < 0) Pack::load_unaligned(line + 1).store_aligned(line + row.width);
    });
  }

  [[gnu::flatten]] static void collide(const Row& row, const AnyCollision<Stencil, Real>& collision,
                                       Upcoming upcoming) {
    std::visit([&](const auto& rates) { collide_by(row, rates, upcoming); }, collision);
  }

  [[gnu::flatten]] static void collide_natural(const Row& row,
                                               const AnyCollision<Stencil, Real>& collision) {
    std::visit([&](const auto& rates) { collide_by(row, rates, InOrder{}); }, collision);
  }

  template <class Operator, class Prefetch>
  [[gnu::flatten, gnu::noinline]] static void collide_by(const Row& row, const Operator& rates,
                                                         Prefetch upcoming) {
    const Operator collision = rates;  // local, so that stores cannot alias it
    if (row.acceleration.x == nullptr) {
      sweep(row, collision, upcoming, [&](const auto& cell, int) { return collision.relax(cell); });
    } else {
      sweep(row, collision, upcoming,
            [&](const auto& cell, int at) { return collision.relax(cell, acceleration(row, at)); });
    }
  }

  /// Each pack is read before the one behind it is written, which both frees the place that the
  /// eastbound populations move into and hides the latency of the moments.
  template <class Operator, class Prefetch, class Relax>
  static void sweep(const Row& row, const Operator& collision, Prefetch upcoming, Relax relax) {
    constexpr bool is_natural = std::is_same_v<Prefetch, InOrder>;
    const Populations<Stencil, Real*> lines = row.cells.lines;
    const int last = row.width - lanes;
    const auto pull = [&](int at) {
      Populations<Stencil, Pack> f;
      unroll<Stencil::size>([&](auto q) {
        constexpr int cx = Stencil::cx(q);
        f[q] = is_natural ? Pack::load_unaligned(lines[q] + at - cx)
                          : exec::load(lines[q] + at - cx * lanes);
      });
      return collision.prepare(f);
    };
    const auto store = [&](const Populations<Stencil, Pack>& f, int at) {
      unroll<Stencil::size>([&](auto q) {
        // The last spare cell is where the next line's boundary writes, maybe on another thread.
        if (is_natural && Stencil::cx(q) > 0 && at == last) {
          std::memcpy(lines[q] + at, exec::lanes_of(f[q]).data(), (lanes - 1) * sizeof(Real));
        } else {
          f[q].store_aligned(lines[q] + at);
        }
      });
      if constexpr (!is_natural) {
        for (const Real* line : upcoming) exec::prefetch(line + at);
      } else if constexpr (!is_plane) {
        unroll<Stencil::size>([&](auto q) { exec::prefetch(lines[q] + at + InOrder::ahead); });
      }
    };

    if constexpr (is_plane) {
      auto cell = pull(0);
      for (int at = 0; at < last; at += lanes) {
        auto next = pull(at + lanes);  // were it const, GCC would keep it in memory
        store(relax(cell, at), at);
        cell = next;
      }
      store(relax(cell, last), last);
    } else {  // two packs do not fit in the registers
      std::array<decltype(pull(0)), 2> cells;
      cells[0] = pull(0);
      for (int at = 0, own = 0; at <= last; at += lanes, own ^= 1) {
        if (at < last) cells[own ^ 1] = pull(at + lanes);
        store(relax(cells[own], at), at);
      }
    }
  }

  [[gnu::flatten]] static Diagnostics<double> diagnose(const Row& row, const std::uint8_t* solid,
                                                       Real* last_flow) {
    Diagnostics<Pack> diagnostics;
    for (int at = 0; at < row.width; at += lanes) {
      const Pack zero(0);
      const Flow<Pack> any = flow_at(row, at);
      const auto is_solid = exec::load_flags<Real>(solid + at);
      const auto fluid = [&](const Pack& value) { return exec::select(is_solid, zero, value); };
      const Flow<Pack> flow{fluid(any.excess_density),
                            {fluid(any.velocity.x), fluid(any.velocity.y), fluid(any.velocity.z)}};
      diagnostics.count(flow);
      if (last_flow != nullptr)
        diagnostics.count_change(flow, exchange(last_flow + (1 + Stencil::dimensions) * at, flow));
    }
    return over_lanes(diagnostics);
  }

  [[gnu::flatten]] static void add_to_means(const Row& row, const std::uint8_t* solid, Real* means,
                                            bool is_first) {
    constexpr int slots = MeanSlots{Stencil::dimensions}.size();
    for (int at = 0; at < row.width; at += lanes, means += slots * lanes) {
      std::array<Real, lanes> is_fluid;
      for (int lane = 0; lane < lanes; ++lane) is_fluid[lane] = solid[at + lane] != CellKind::solid;
      std::array<Pack, slots> own;
      unroll<slots>([&](auto n) { own[n] = is_first ? Pack(0) : exec::load(means + n * lanes); });
      add_sample<Stencil::dimensions>(own, flow_at(row, at), Pack::load_unaligned(is_fluid.data()));
      unroll<slots>([&](auto n) { own[n].store_aligned(means + n * lanes); });
    }
  }

  [[gnu::flatten]] static void give_moments(const RowView<Stencil, Real>& cells, int first,
                                            const DonorRun& donors, const InterfaceData& data) {
    const int count = donors.count, stride = donors.stride, pitch = data.donor_pitch;
    for (int done = 0; done < count; done += lanes) {
      const int n = std::max(std::min(done, count - lanes), 0);  // the last pack overlaps
      Populations<Stencil, Pack> f;
      unroll<Stencil::size>(
          [&](auto q) { f[q] = Pack::load_unaligned(cells.upstream[q] + first + n); });
      const auto m = donor_moments(f, donors);
      Real* place = static_cast<Real*>(data.donors) + donors.place + n * stride;
      unroll<LowMoments<Stencil>::count>([&](auto k) {
        if (count >= lanes && stride == 1) return m[k].store_unaligned(place + k * pitch);
        const std::array values = exec::lanes_of(m[k]);
        if (count == 2) {  // across a face
          place[k * pitch] = values[0];
          place[k * pitch + stride] = values[1];
          return;
        }
        for (int lane = 0; lane < std::min(count, lanes); ++lane)
          place[k * pitch + lane * stride] = values[lane];
      });
    }
  }

  [[gnu::flatten]] static void prolong(const Transfer<Stencil, Real>& given, int count, int row) {
    const Transfer<Stencil, Real> transfer = given;
    for (int i = 0; i < count; i += lanes) transfer.template prolong<Pack>(i, row);
  }
  [[gnu::flatten]] static void restrict(const Transfer<Stencil, Real>& given, int count, int row) {
    const Transfer<Stencil, Real> transfer = given;
    for (int i = 0; i < count; i += lanes) transfer.template restrict<Pack>(i, row);
  }

  static Flow<Pack> flow_at(const Row& row, int at) {
    Populations<Stencil, Pack> f;
    unroll<Stencil::size>([&](auto q) { f[q] = exec::load(row.cells.lines[q] + at); });
    const Pack zero(0);
    return flow_after_collision(
        f, row.acceleration.x == nullptr ? Vector<Pack>{zero, zero, zero} : acceleration(row, at));
  }

  static Vector<Pack> acceleration(const Row& row, int at) {
    return {exec::load(row.acceleration.x + at), exec::load(row.acceleration.y + at),
            is_plane ? Pack(0) : exec::load(row.acceleration.z + at)};
  }

  static Flow<Pack> exchange(Real* stored, const Flow<Pack>& flow) {
    const Flow<Pack> before{exec::load(stored),
                            {exec::load(stored + lanes), exec::load(stored + 2 * lanes),
                             is_plane ? Pack(0) : exec::load(stored + 3 * lanes)}};
    flow.excess_density.store_aligned(stored);
    flow.velocity.x.store_aligned(stored + lanes);
    flow.velocity.y.store_aligned(stored + 2 * lanes);
    if (!is_plane) flow.velocity.z.store_aligned(stored + 3 * lanes);
    return before;
  }

  static Diagnostics<double> over_lanes(const Diagnostics<Pack>& packs) {
    Diagnostics<double> total;
    for (int lane = 0; lane < lanes; ++lane) {
      total.merge(
          packs.converted([&](const Pack& pack) -> double { return exec::lanes_of(pack)[lane]; }));
    }
    return total;
  }
};

}  // namespace

template <class Stencil, class Real, exec::InstructionSet Set>
RowKernels<Stencil, Real> row_kernels() {
  using Own = Loops<Stencil, Real>;
  return {Own::lanes,        Own::join_pieces,  Own::collide, Own::collide_natural, Own::diagnose,
          Own::add_to_means, Own::give_moments, Own::prolong, Own::restrict};
}

constexpr auto own_set = exec::InstructionSet::WAKELINE_INSTRUCTION_SET;
template RowKernels<D2Q9, float> row_kernels<D2Q9, float, own_set>();
template RowKernels<D2Q9, double> row_kernels<D2Q9, double, own_set>();
template RowKernels<D3Q27, float> row_kernels<D3Q27, float, own_set>();
template RowKernels<D3Q27, double> row_kernels<D3Q27, double, own_set>();

}  // namespace wakeline::lattice::cpu
