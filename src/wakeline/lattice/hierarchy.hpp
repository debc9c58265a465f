#pragma once

#include <memory>
#include <vector>

#include "wakeline/lattice/mass_keeper.hpp"
#include "wakeline/lattice/solver.hpp"

namespace wakeline::lattice {

/// The lattice on all the patches of a case, as one flow. Its steps are the coarsest level's, and
/// its bodies, probes and sensors are numbered and placed as the case has them. A load is the mean
/// over the steps that its body's level takes meanwhile.
///
/// Its calls are those of a Solver, and make the same promises.
class Hierarchy {
 public:
  /// What changes as a refined case runs, besides each patch's solver and donors.
  struct State {
    Readings readings;
    MassKeeper mass;

    void persist(Archive& archive) { archive({{"readings", readings}, {"mass", mass}}); }
  };
  /// A body, in the model of its patch.
  struct Member {
    const Solver& solver;
    int index;
  };

  Hierarchy(Model model, const exec::Execution& execution);

  const Model& model() const { return model_; }
  const exec::Execution& execution() const { return execution_; }
  bool is_refined() const { return patches_.size() > 1; }
  int patch_count() const { return int(patches_.size()); }
  const Solver& patch(int index) const { return *patches_[index].solver; }
  Solver& patch(int index) { return *patches_[index].solver; }
  const Solver& root() const { return patch(0); }
  Member body(int index) const { return find(&Node::bodies, index); }
  /// The one that it is buried in, if any.
  const Body* body_over_probe(int index) const;
  /// Of fluid, in m³.
  double sensor_volume(int index) const { return sensor_volumes_[index]; }

  std::int64_t step() const { return readings().step; }
  double time() const { return double(step()) * model_.units().time; }
  const Readings& readings() const { return is_refined() ? state_.readings : root().readings(); }

  bool advance(std::int64_t steps, const std::function<void(const Readings&)>& observe = {});
  void check_advance(std::int64_t steps) const;
  const std::optional<Halt>& halt() const { return halt_; }

  void set_body(int index, const BodyChange& change);
  void set_jet(int index, int jet, double flow_rate);
  void set_force(int force, const Vec3& acceleration);
  void disturb(double speed);
  std::optional<Target> pending(int index) const;
  std::vector<Solid> shapes() const;
  HydrostaticPressure hydrostatic() const;

  Inspection inspect(bool track_change);
  std::uint64_t hash() const;

  const State& state() const { return state_; }
  /// Must follow the restoring of every patch, with its donors.
  void restore(State state);
  /// Must follow a new start of every patch.
  void join_patches();

 private:
  struct Node {
    std::unique_ptr<Solver> solver;
    std::vector<int> bodies, probes, sensors;  ///< their places in the case
    std::vector<int> children;

    double sensor_volume(std::size_t own) const;
  };

  Member find(std::vector<int> Node::*list, int index) const;
  bool take_step();
  bool advance_patch(int index, int steps);
  bool step_solver(Node& node, int steps);
  std::function<void(const Readings&)> load_adder(const Node& node);
  void prolong(const Node& parent, std::size_t child);
  void restrict(Node& parent, std::size_t child);
  void collect_points();
  double mean_density();

  Model model_;
  exec::Execution execution_;
  std::vector<Node> patches_;
  std::vector<double> sensor_volumes_;
  double intake_ = 0;  ///< of the interfaces, if they keep the mass
  State state_;
  std::vector<Readings::Load> loads_;  ///< of the step that is being taken
  std::optional<Halt> halt_;
};

}  // namespace wakeline::lattice
