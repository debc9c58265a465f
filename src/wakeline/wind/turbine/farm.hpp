#pragma once

#include <future>
#include <memory>
#include <optional>

#include "wakeline/wind/turbine/openfast.hpp"
#include "wakeline/wind/turbine/rotor.hpp"

namespace wakeline::turbine {

/// The turbines that one process runs, numbered from 0.
class Farm {
 public:
  /// Throws InputError.
  Farm(std::vector<const Turbine*> turbines, const Surroundings& surroundings);

  /// Where the next step needs the wind.
  const std::vector<Vec3>& nodes();
  const Turbine& owner_of_node(std::size_t node) const;

  /// OpenFAST goes on working on another thread until finish_step().
  void begin_step(std::span<const Vec3> wind);
  void wait() const {
    if (stepping_.valid()) stepping_.wait();
  }
  /// Replaces `points`. Throws Error if OpenFAST fails or a load is not finite.
  std::vector<Loads> finish_step(std::vector<ForcePoint>& points);

  void forget_wind() {
    for (const auto& rotor : rotors_) rotor->forget_wind();
  }
  void turn(int turbine, std::optional<double> yaw) { rotors_[turbine]->turn(yaw); }
  void steer(int turbine, double yaw) { rotors_[turbine]->steer(yaw); }
  Stance stance(int turbine) const { return rotors_[turbine]->stance(); }

  /// OpenFAST's, so far.
  std::span<const std::string> warnings() const {
    return openfast_ ? openfast_->warnings().all() : std::span<const std::string>();
  }
  /// In all, on its own thread.
  double openfast_seconds() const { return openfast_seconds_; }
  /// OpenFAST's table of outputs; empty for a prescribed disk.
  std::string output(int turbine) const;

  Files save(int turbine);
  void restore(const std::vector<Files>& saved, const Location& origin);

 private:
  std::vector<const Turbine*> turbines_;
  std::vector<std::optional<int>> slots_;
  std::optional<OpenFast> openfast_;
  std::vector<std::unique_ptr<Rotor>> rotors_;
  std::vector<Vec3> nodes_;
  std::vector<std::size_t> node_ends_;
  double openfast_seconds_ = 0;
  std::future<double> stepping_;  ///< last, so that it ends first
};

/// A rotor's state goes among its turbine's files, as one file of doubles for each name.
void add_rotor_values(const NamedValues& values, Files& files);
std::vector<double> doubles_in(const std::string& bytes);

}  // namespace wakeline::turbine
