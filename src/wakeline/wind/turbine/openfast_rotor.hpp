#pragma once

#include "wakeline/wind/turbine/external_inflow.hpp"
#include "wakeline/wind/turbine/lifting_line.hpp"
#include "wakeline/wind/turbine/rotor.hpp"

namespace wakeline::turbine {

/// Passes the wind to one of OpenFAST's turbines, and makes a disk or lines of its loads. OpenFAST
/// takes its steps between sense() and act().
///
/// Its interface takes no yaw command, so a schedule turns OpenFAST's whole frame about the tower's
/// axis. All that is private here is in that frame, but for `nodes_`.
class OpenFastRotor final : public Rotor {
 public:
  OpenFastRotor(const Turbine& turbine, const ExternalInflow& inflow, Surroundings surroundings);

  std::span<const Vec3> nodes() override;
  void sense(std::span<const Vec3> wind) override;
  void give_wind() override;
  Loads act(std::vector<ForcePoint>& points) override;
  Stance stance() const override;
  void steer(double yaw) override { turn_ = yaw - turbine_.yaw; }

  void persist(Archive& archive) override;

 private:
  /// The hub is node 0 and point 0.
  int node(int blade, int n) const { return 1 + blade * inflow_.blade_nodes + n; }
  int point(int blade, int n) const { return 1 + blade * model_.blade_points + n; }
  int rotor_nodes() const { return node(inflow_.blades, 0); }
  int rotor_points() const { return point(inflow_.blades, 0); }
  bool is_disk() const { return model_.actuator == OpenFastModel::Actuator::disk; }
  Vec3 in_domain(const Vec3& place) const { return model_.base + yawed(place, turn_); }
  bool is_placed(int node) const;
  void add_ring_nodes();
  Vec3 wind_on_ring(int station, const Vec3& arm) const;
  Vec3 mean_wind() const;

  double relaxed_free_speed(double disk_speed) const;
  void update_lines(std::span<const Vec3> wind_at_points);
  void read_outputs();
  void add_rings(std::vector<ForcePoint>& points) const;

  const Turbine& turbine_;
  const OpenFastModel& model_;
  const ExternalInflow& inflow_;
  Surroundings surroundings_;
  std::vector<double> node_radii_;  ///< along a blade, at the start
  std::vector<LiftingLine> lines_;

  /// The blades' nodes or a disk's rings, the hub, the tower, and the points of a line's
  /// correction.
  std::vector<Vec3> nodes_, wind_;
  std::size_t hub_node_ = 0;
  std::vector<Vec3> spokes_;  ///< of each ring
  Vec3 wind_at_hub_;          ///< as OpenFAST is to have it
  double scale_ = 1;          ///< from the sampled wind to that
  double turn_ = 0;           ///< of OpenFAST's frame, in radians
  Loads loads_;
};

}  // namespace wakeline::turbine
