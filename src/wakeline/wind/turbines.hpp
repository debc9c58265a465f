#pragma once

#include "wakeline/wind/hierarchy.hpp"
#include "wakeline/wind/turbine/farm.hpp"

namespace wakeline::wind {

/// All the turbines, each run by one rank, and their exchange with the flow. Every rank must make
/// the same calls.
class Turbines {
 public:
  struct Result {
    std::vector<turbine::Loads> loads;
    Vec3 source;  ///< integrated over the domain

    void persist(Archive& archive) { archive({{"loads", loads}, {"source", source}}); }
  };

  explicit Turbines(const Hierarchy& flow);

  /// Samples the wind at `time`, and sets the turbines going. Both throw Breakdown.
  void begin_step(double time);
  /// Waits for their loads, and spreads them.
  Result finish_step();

  /// As Rotor::turn.
  void turn(int turbine, std::optional<double> yaw);
  /// Of every turbine, on every rank.
  std::vector<turbine::Stance> stances() const;

  /// On this rank, in all: at work on sampling, corrections and spreading, and waiting for
  /// OpenFAST.
  double coupling_seconds() const { return coupling_seconds_; }
  double waiting_seconds() const { return waiting_seconds_; }
  double openfast_seconds() const { return farm_.openfast_seconds(); }

  /// OpenFAST's so far, from all the ranks.
  turbine::WarningList warnings;

  /// These two give every rank the owner's.
  std::string output(int turbine) const;
  turbine::Files save(int turbine);
  /// Asks `saved` for this rank's turbines.
  void restore(const std::function<turbine::Files(int)>& saved, const Location& origin);

 private:
  void follow_schedules(double time);
  std::vector<Vec3> wind_at(const std::vector<Vec3>& nodes, double time) const;
  std::optional<int> own_number(int turbine) const;
  void agree_on(const std::string& failure, const char* remedy) const;

  void share_warnings();
  void require_anchored() const;

  const Hierarchy& flow_;
  const exec::Ranks& ranks_;
  const Model& model_;
  std::vector<int> own_;
  turbine::Farm farm_;
  std::vector<turbine::ForcePoint> points_;
  double coupling_seconds_ = 0, waiting_seconds_ = 0;
  std::size_t shared_warnings_ = 0;
};

}  // namespace wakeline::wind
