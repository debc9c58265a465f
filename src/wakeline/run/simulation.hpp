#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/core/error.hpp"

namespace wakeline {

class Engine;

/// On a body, per metre of span: N/m, N and the drag and lift coefficients.
struct Loads {
  double fx, fy, torque, cd, cl;
};

/// At a probe, or over a sensor: m/s, and gauge Pa.
struct ProbeValues {
  double ux, uy, pressure;
  double uz = 0;
};

/// N, N m and aerodynamic W.
struct TurbineLoads {
  double thrust, torque, power;
};

/// What Simulation::set_body is to change. Vectors are {x, y}.
struct BodyChange {
  std::optional<std::array<double, 2>> offset;    ///< m, from where the case places the body
  std::optional<std::array<double, 2>> velocity;  ///< m/s, of its wall during the move
  std::optional<double> angular_velocity;         ///< rad/s
};

/// Where the last step left a body, and where the next is to take it.
struct BodyState {
  struct Target {
    std::array<double, 2> offset, velocity;
  };

  std::array<double, 2> offset;    ///< m
  double angle;                    ///< degrees, from where the case places it
  std::array<double, 2> velocity;  ///< m/s, during that step
  std::optional<Target> pending;
};

/// What a tracker tells the water.
struct WaterEvent {
  enum class Kind { pointer, oar, ripple, draw, erase, lift, clear };

  Kind kind = Kind::pointer;
  std::int64_t id = 0;
  double x = 0, y = 0;  ///< from 0 to 1 across the floor
  double power = 1;
  double roll = 0, azimuth = 0;  ///< of an oar, in degrees
};

/// One pixel a cell, each 0xRRGGBB, in rows from the top.
struct WaterPicture {
  int width, height;
  std::vector<std::uint32_t> pixels;
};

struct SimulationOptions {
  enum class Device { automatic, cpu, cuda };

  std::vector<std::string> overrides;  ///< each KEY=VALUE, as `wakeline run --set` takes them
  int threads = 0;                     ///< 0 for all cores
  Device device = Device::automatic;
};

/// A case in progress, with the same results to the bit as `wakeline run`. It writes no files.
///
/// A call that is refused with InputError has changed nothing. If a step fails half way, as when
/// the GPU is lost, that call and every later one throw UnusableError.
class __attribute__((visibility("default"))) Simulation {
 public:
  /// Throws InputError.
  explicit Simulation(const std::filesystem::path& case_file,
                      const SimulationOptions& options = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// These stop early if the case has a steady tolerance and meets it. They may go past the case's
  /// end, and throw DivergenceError. If a body reaches its max_offset they stop there, usable, and
  /// throw InputError.
  void run(std::int64_t steps);
  void run_until(double seconds);
  void run_to_end();

  /// An offset or a velocity makes the pending target of a body with external motion, in place of
  /// any earlier one. The next step moves the body there, and must be run alone; without a target
  /// it holds still. An angular velocity lasts until it is set again.
  void set_body(std::string_view name, const BodyChange& change);
  /// In m²/s, positive when blowing. It lasts until it is set again.
  void set_jet(std::string_view body, std::string_view jet, double flow_rate);

  /// For the next step. Returns false, and counts it, if the event is dropped. Any thread may call
  /// this, even while another runs steps.
  bool send(const WaterEvent& event);

  std::int64_t steps() const;
  double time() const;

  /// Of the last step. An unknown name throws InputError.
  Loads loads(std::string_view body) const;
  BodyState body(std::string_view name) const;
  ProbeValues probe(std::string_view name) const;
  ProbeValues sensor(std::string_view name) const;
  TurbineLoads turbine(std::string_view name) const;
  WaterPicture picture() const;

  /// What summary.json would hold if the run ended now.
  std::string summary() const;

 private:
  friend struct SimulationFactory;
  explicit Simulation(std::unique_ptr<Engine> engine);
  /// Throws UnusableError.
  Engine& engine() const;

  std::unique_ptr<Engine> engine_;
};

}  // namespace wakeline
