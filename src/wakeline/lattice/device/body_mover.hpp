#pragma once

#include "wakeline/exec/device_array.hpp"
#include "wakeline/grid/halo.hpp"
#include "wakeline/lattice/batch.hpp"
#include "wakeline/lattice/device/body_kernels.hpp"
#include "wakeline/lattice/setup/plan.hpp"

namespace wakeline::lattice::device {

/// Keeps the moving bodies in a device's memory, and queues the launches of `move_bodies`.
template <class Planes, class Device>
class BodyMover {
 public:
  BodyMover(const Plan& plan, Device& device)
      : plan_(plan),
        device_(device),
        on_host_(with_surfaces_uploaded(plan.moving.bodies)),
        bodies_(device, on_host_),
        states_(device, plan.moving.initial_states),
        body_steps_(device, MovingBodies::steps_at_rest(on_host_)),
        trial_sums_(device, TrialSums::count * bodies_.size()),
        changes_(device, max_links(plan) / 4),
        links_(device, max_links(plan)),
        counts_(device, 2 * Batch::max_steps),
        partner_sum_(plan.moving.partners, trial_sums_.size()) {
    for (const MovingBody& body : plan.moving.bodies) {
      Vec3 size = body.at_rest.bounds.size();
      if (body.at_rest.is_outline()) size[2] = 0;
      for (int axis = 0; axis < dimensions; ++axis) {
        const double width =
            std::min(body.turns ? norm(size) : size[axis], body.sweep.size()[axis]);
        box_[axis] = std::max(box_[axis], body.at_rest.is_outline() && axis == 2
                                              ? plan.grid.cells[2]
                                              : int(width + 2 * link_reach_in(dimensions)) + 2);
      }
    }
  }

  void place(std::span<const Kinematics> states) { states_.upload(0, states); }

  /// Whether a step can be queued without waiting for the device, and so be recorded.
  bool is_recordable() const { return plan_.moving.partners.empty(); }

  /// Step `k` of a batch of `steps`. `commands` and `side_cells` are in the device's memory.
  void queue_step(const StepKernel<Planes>& kernel, const Command* commands,
                  std::span<const SideCell> side_cells, int k, int steps) {
    const MovingData first{int(bodies_.size()), bodies_.data(),     commands,
                           states_.data(),      body_steps_.data(), trial_sums_.data(),
                           plan_.moving.extent, plan_.slab,         plan_.moving.reported_here};
    if (k == 0) {
      device_.clear(counts_.data(), counts_.size() * sizeof(exec::Fixed));
      device_.for_each(first.count, 1, SolveAndPredict<dimensions>{nullptr, first, first, true});
    }
    Launches launches{*this,
                      kernel,
                      {kernel.entry, first.after(k), first.after(k + 1), k + 1 < steps},
                      {changes_.data(), counts_.data() + 2 * k, int(changes_.size())},
                      {links_.data(), counts_.data() + 2 * k + 1, int(links_.size())},
                      side_cells};
    move_bodies(launches);
  }

 private:
  using Stencil = typename Planes::Stencil;
  static constexpr int dimensions = Stencil::dimensions;

  /// The `Bodies` of move_bodies.
  struct Launches {
    BodyMover& mover;
    StepKernel<Planes> kernel;
    SolveAndPredict<dimensions> motion;
    FoundList<CellChange> changes;
    FoundList<MovingLink> links;
    std::span<const SideCell> side_cells;

    void find_changes() const {
      const Cell3& box = mover.box_;
      constexpr std::int64_t enough_threads = 1 << 18;
      const int columns = box[0] * box[2], rows = box[1] * motion.now.count;
      const int shares =
          int(std::clamp<std::int64_t>(enough_threads / columns / rows, 1, Stencil::size));
      mover.device_.for_each(columns, rows * shares,
                             FindChanges<Stencil>{motion.now, box, shares, changes, links});
    }
    void for_each_change(auto phase) const { for_each(phase, changes); }
    void for_each_link(auto phase) const { for_each(phase, links); }
    void solve_motion() const {
      if (!mover.is_recordable()) mover.share_trial_sums();
      mover.device_.for_each(motion.now.count, 1, motion);
    }
    void save_at_pierced_sides() const {
      if (!mover.plan_.moving.pierce_sides) return;
      mover.device_.for_each(int(side_cells.size()), 1,
                             SaveAgain<Planes>{kernel, side_cells.data()});
    }

    template <class Phase, class Item>
    void for_each(Phase /*phase*/, const FoundList<Item>& found) const {
      exec::for_whole_blocks(mover.device_, found.capacity,
                             OverFound<Planes, Phase, Item>{kernel, motion.now, found});
    }
  };

  template <class T>
  void upload(std::span<const T>& view) {
    const auto array = std::make_shared<exec::DeviceArray<T>>(device_, view);
    view = {array->data(), view.size()};
    surfaces_.push_back(array);
  }

  std::vector<MovingBody> with_surfaces_uploaded(std::vector<MovingBody> bodies) {
    for (MovingBody& body : bodies) {
      Hull& hull = body.at_rest;
      upload(hull.outline.shape.polygon.tree.edges);
      upload(hull.outline.shape.polygon.tree.nodes);
      upload(hull.facets.facets);
      upload(hull.facets.distances);
      upload(hull.facets.starts);
      upload(hull.facets.lists);
    }
    return bodies;
  }

  static std::size_t max_links(const Plan& plan) {
    std::size_t count = 0;
    for (const MovingBody& body : plan.moving.bodies) count += body.max_links;
    return count;
  }

  void share_trial_sums() {
    std::vector<exec::Fixed> sums(trial_sums_.size());
    trial_sums_.download(0, sums);
    partner_sum_.run(sums);
    trial_sums_.upload(0, sums);
  }

  const Plan& plan_;
  Device& device_;
  Cell3 box_{1, 1, 1};                           ///< the size of one that holds any body's window
  std::vector<std::shared_ptr<void>> surfaces_;  ///< the arrays that the hulls point to
  std::vector<MovingBody> on_host_;
  exec::DeviceArray<MovingBody> bodies_;
  exec::DeviceArray<Kinematics> states_;
  exec::DeviceArray<BodyStep> body_steps_;
  exec::DeviceArray<exec::Fixed> trial_sums_;
  exec::DeviceArray<CellChange> changes_;
  exec::DeviceArray<MovingLink> links_;
  exec::DeviceArray<exec::Fixed> counts_;  ///< of changes and of links, by step of the batch
  PartnerSum partner_sum_;
};

}  // namespace wakeline::lattice::device
