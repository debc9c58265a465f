#pragma once

#include <bit>
#include <new>

#include "wakeline/exec/device_queue.hpp"
#include "wakeline/exec/launcher.hpp"

namespace wakeline::exec {

// These turn a thread's column and row into what each kind of kernel takes.
namespace threads_to {

template <class Real, class Kernel>
struct Sites {
  static constexpr bool needs_registers = sizeof(Real) == 8 || requires {
    requires Kernel::needs_registers;
  };

  Kernel kernel;
  std::array<int, 3> low;
  int levels;

  WAKELINE_INLINE void operator()(int column, int row) const {
    kernel(Site<Real>{low[0] + column, low[1] + row / levels, low[2] + row % levels});
  }
};

template <class Kernel>
struct Patches {
  static constexpr bool needs_registers = true;

  const Patch<Kernel>* patches;
  int count;

  template <class Value>
  WAKELINE_INLINE void operator()(Site<Value> at) const {
    for (int n = 0; n < count; ++n) {
      if (patches[n].range.contains(at)) patches[n].kernel(at);
    }
  }
};

template <class Kernel>
struct Indices {
  static constexpr bool needs_registers = true;

  Kernel kernel;

  WAKELINE_INLINE void operator()(int column, int /*row*/) const { kernel(column); }
};

template <class Kernel>
struct OneCall {
  Kernel kernel;

  WAKELINE_INLINE void operator()(int /*index*/) const { kernel(); }
};

/// Each row of a reduction is shared by `strands` threads, which take its cells in turn so that
/// their loads are adjacent. They leave their terms as [j][k][strand][term].
template <class Real, class Kernel>
struct Strands {
  static constexpr bool needs_registers = true;

  Kernel kernel;
  Range range;
  int strands;
  Real* parts;

  WAKELINE_INLINE void operator()(int column, int plane) const {
    constexpr int terms = terms_of<Kernel>;
    const int j = range.low[1] + plane, k = range.low[2] + column / strands;
    std::array<Real, terms> totals{};
    for (int i = range.low[0] + column % strands; i < range.high[0]; i += strands) {
      add_terms<Kernel>(totals, kernel(Site<Real>{i, j, k}));
    }
    Real* own = parts + (std::ptrdiff_t(plane) * range.size(2) * strands + column) * terms;
    unroll<terms>([&](auto n) { own[n] = totals[n]; });
  }
};

/// Joins strands in groups, in double. Group g has `members` of them, `member_stride` apart from
/// strand g × `group_stride`, as far as there are any. A thread takes one term of one group.
template <class Part>
struct GroupsOfStrands {
  const Part* parts;
  int strands, sums, terms;
  int group_stride, member_stride, members;
  double* results;

  WAKELINE_INLINE void operator()(int index, int /*row*/) const {
    constexpr int at_once = 16;  // so that the loads overlap
    const int term = index % terms, first = index / terms * group_stride;
    double total = 0;
    for (int done = 0; done < members; done += at_once) {
      std::array<Part, at_once> some;
      unroll<at_once>([&](auto n) {
        const int member = done + n, strand = first + member * member_stride;
        some[n] =
            members > member && strands > strand ? parts[std::ptrdiff_t(strand) * terms + term] : 0;
      });
      unroll<at_once>(
          [&](auto n) { total = sums > term ? total + some[n] : larger<double>(total, some[n]); });
    }
    results[index] = total;
  }
};

}  // namespace threads_to

/// The launcher (see launcher.hpp) for a device of type `Gpu`, with one thread a cell.
template <class Real, class Gpu>
class DeviceLauncher final : public DeviceQueue {
 public:
  static constexpr bool is_cpu = false;

  /// `cells` are those that this rank owns.
  DeviceLauncher(const Range& cells, Gpu& device)
      : DeviceQueue(device),
        parts_(device, std::size_t(most_terms) * std::max(cells.rows() * 8, cells.size(1) * 64)),
        partial_sums_(device, 2 * parts_.size() / fan_in + 4 * most_terms) {}

  QueuedFft plan_fft(const FftShape& shape, void* data) { return gpu(*this).plan_fft(shape, data); }

  template <class Kernel>
  void for_each_cell(const Range& range, const Kernel& kernel, int /*reach*/ = 0) {
    launch(range.size(0), range.rows(),
           threads_to::Sites<Real, Kernel>{kernel, range.low, range.size(2)});
  }
  template <class Kernel>
  void for_each(const Range& range, int /*reach*/, const Kernel& kernel) {
    for_each_cell(range, kernel);
  }
  template <class Kernel>
  void for_each_at_edges(const Range& range, const Kernel& kernel) {
    for_each_cell(range, kernel);
  }
  template <class Kernel>
  void for_each_anywhere(const Range& range, const Kernel& kernel) {
    for_each_cell(range, kernel);
  }
  /// One launch over the whole range, even for no patches, so that the graph stays the same.
  template <class Make>
  void for_each_patch(const Range& range, int count, const Make& make) {
    using Item = decltype(make(0));
    const List list = add_list(count * sizeof(Item));
    for (int n = 0; n < count; ++n) new (static_cast<Item*>(list.on_host) + n) Item(make(n));
    for_each_cell(range, threads_to::Patches<decltype(Item::kernel)>{
                             static_cast<const Item*>(list.on_device), count});
  }
  template <class Kernel>
  void for_each_index(int count, const Kernel& kernel) {
    launch(count, 1, threads_to::Indices<Kernel>{kernel});
  }
  template <class Kernel>
  void once(const Kernel& kernel) {
    for_each_index(1, threads_to::OneCall<Kernel>{kernel});
  }

  template <class Kernel>
  // NOLINTNEXTLINE(readability-non-const-parameter): a kernel writes to it
  void reduce_rows(const Range& range, int /*reach*/, const Kernel& kernel, double* rows) {
    const int strands = reduce_strands(range, kernel);
    launch(range.rows() * terms_of<Kernel>, 1,
           threads_to::GroupsOfStrands<Real>{parts_.data(), range.rows() * strands, Kernel::sums,
                                             terms_of<Kernel>, strands, 1, strands, rows});
  }
  template <class Kernel>
  // NOLINTNEXTLINE(readability-non-const-parameter): a kernel writes to it
  void reduce(const Range& range, int /*reach*/, const Kernel& kernel, double* sums) {
    static_assert(Kernel::maxima == 0);
    add_up(parts_.data(), range.rows() * reduce_strands(range, kernel), Kernel::sums,
           partial_sums_.data(), sums);
  }

  /// `body` is called once, and may not wait.
  void repeat(const int* flag, const std::function<void()>& body) {
    const Run record = [](DeviceQueue& queue, const Task& loop) {
      gpu(queue).record_loop(static_cast<const int*>(loop.from),
                             [&] { static_cast<DeviceLauncher&>(queue).run_body(loop); });
    };
    queue_loop(record, flag, body);
  }

 private:
  /// The strands that one thread adds up.
  static constexpr int fan_in = 64;

  static Gpu& gpu(DeviceQueue& queue) {
    return static_cast<Gpu&>(static_cast<DeviceLauncher&>(queue).device());
  }

  template <class Kernel>
  void launch(int columns, int rows, const Kernel& kernel) {
    static_assert(std::is_trivially_copyable_v<Kernel>);
    queue_kernel(&run_kernel<Kernel>, columns, rows, &kernel, sizeof(kernel));
  }
  template <class Kernel>
  static void run_kernel(DeviceQueue& queue, const Task& task) {
    const void* stored = static_cast<DeviceLauncher&>(queue).arguments_of(task);
    gpu(queue).for_each_stored(task.columns, task.rows, static_cast<const Kernel*>(stored));
  }

  /// Returns the strands of each row: as many as there is room for, up to what fills a GPU.
  template <class Kernel>
  int reduce_strands(const Range& range, const Kernel& kernel) {
    static_assert(terms_of<Kernel> <= most_terms);
    constexpr std::size_t enough_threads = 1 << 18, warp = 32;
    const std::size_t rows = std::max(range.rows(), 1);
    const int strands = int(std::bit_floor(
        std::min({parts_.size() / (rows * terms_of<Kernel>), std::max(enough_threads / rows, warp),
                  std::clamp<std::size_t>(range.size(0), 1, 8 * warp)})));
    launch(range.size(2) * strands, range.size(1),
           threads_to::Strands<Real, Kernel>{kernel, range, strands, parts_.data()});
    return strands;
  }

  /// In a tree, whose levels lie one after another in `scratch`.
  template <class Part>
  // NOLINTNEXTLINE(readability-non-const-parameter,misc-no-recursion): a kernel writes to them
  void add_up(const Part* parts, int strands, int terms, double* scratch, double* sums) {
    const int groups = std::max((strands + fan_in - 1) / fan_in, 1);
    launch(groups * terms, 1,
           threads_to::GroupsOfStrands<Part>{parts, strands, terms, terms, 1, groups, fan_in,
                                             groups == 1 ? sums : scratch});
    if (groups > 1) add_up<double>(scratch, groups, terms, scratch + groups * terms, sums);
  }

  DeviceArray<Real> parts_;
  DeviceArray<double> partial_sums_;
};

}  // namespace wakeline::exec
