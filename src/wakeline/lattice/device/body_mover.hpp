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
        bodies_(device, with_outlines_uploaded(plan.moving.bodies)),
        states_(device, plan.moving.initial_states),
        body_steps_(device, 2 * bodies_.size()),
        trial_sums_(device, TrialSums::count * bodies_.size()),
        changes_(device, max_links(plan) / (D2Q9::size - 1)),
        links_(device, max_links(plan)),
        counts_(device, 2 * Batch::max_steps),
        partner_sum_(plan.moving.partners, trial_sums_.size()) {
    for (const MovingBody& body : plan.moving.bodies) {
      const Vec2 size = body.at_rest.bounds().size();
      const double width = body.turns ? norm(size) : std::max(size.x(), size.y());
      square_ = std::max(square_, static_cast<int>(width + 2 * link_reach) + 2);
    }
  }

  void place(std::span<const Kinematics> states) { states_.upload(0, states); }

  /// Whether a step can be queued without waiting for the device, and so be recorded.
  bool is_recordable() const { return plan_.moving.partners.empty(); }

  /// Step `k` of a batch of `steps`, whose `commands` are in the device's memory.
  void queue_step(const StepKernel<Planes>& kernel, const Kinematics* commands, int k, int steps) {
    const MovingData first{
        int(bodies_.size()), bodies_.data(),     commands,   states_.data(),
        body_steps_.data(),  trial_sums_.data(), plan_.slab, plan_.moving.reported_here};
    if (k == 0) {
      device_.clear(counts_.data(), counts_.size() * sizeof(exec::Fixed));
      device_.for_each(first.count, 1, SolveAndPredict{nullptr, first, first, true});
    }
    Launches launches{*this,
                      kernel,
                      {kernel.entry, first.after(k), first.after(k + 1), k + 1 < steps},
                      {changes_.data(), counts_.data() + 2 * k, int(changes_.size())},
                      {links_.data(), counts_.data() + 2 * k + 1, int(links_.size())}};
    move_bodies(launches);
  }

 private:
  /// The `Bodies` of move_bodies.
  struct Launches {
    BodyMover& mover;
    StepKernel<Planes> kernel;
    SolveAndPredict motion;
    FoundList<CellChange> changes;
    FoundList<MovingLink> links;

    void find_changes() const {
      const int square = mover.square_;
      mover.device_.for_each(
          square, square * motion.now.count,
          FindChanges{motion.now, kernel.planes.columns, square, changes, links});
    }
    void for_each_change(auto phase) const { for_each(phase, changes); }
    void for_each_link(auto phase) const { for_each(phase, links); }
    void solve_motion() const {
      if (!mover.is_recordable()) mover.share_trial_sums();
      mover.device_.for_each(motion.now.count, 1, motion);
    }

    template <class Phase, class Item>
    void for_each(Phase /*phase*/, const FoundList<Item>& found) const {
      exec::for_whole_blocks(mover.device_, found.capacity,
                             OverFound<Planes, Phase, Item>{kernel, motion.now, found});
    }
  };

  std::vector<MovingBody> with_outlines_uploaded(std::vector<MovingBody> bodies) {
    for (MovingBody& body : bodies) {
      EdgeTree& tree = body.at_rest.shape.polygon.tree;
      tree = {{outlines_.emplace_back(device_, tree.edges).data(), tree.edges.size()},
              {nodes_.emplace_back(device_, tree.nodes).data(), tree.nodes.size()}};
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
  int square_ = 0;  ///< cells along a square that holds any body's window
  std::vector<exec::DeviceArray<wakeline::Edge>> outlines_;
  std::vector<exec::DeviceArray<EdgeTree::Node>> nodes_;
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
