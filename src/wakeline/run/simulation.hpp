#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wakeline/core/error.hpp"

namespace wakeline {

class Engine;
class Logbook;
class MemoryState;
class StateReader;

/// On a body: N, N m, and the coefficients of drag, lift and side force. Those of a plane flow are
/// per metre of span, and have no parts out of the plane. `torque` is `torque_z`.
struct Loads {
  double fx, fy, torque, cd, cl;
  double fz = 0, torque_x = 0, torque_y = 0, torque_z = torque, cs = 0;
  int dimensions = 2;

  /// A structured binding takes the first five.
  template <std::size_t N>
  double get() const {
    return std::array{fx, fy, torque, cd, cl}[N];
  }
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
  std::optional<double> angular_velocity;         ///< rad/s, about its axis
  /// In three dimensions, these go with `offset` and `velocity`.
  double offset_z = 0, velocity_z = 0;
};

/// Where the last step left a body, and where the next is to take it.
struct BodyState {
  struct Target {
    std::array<double, 2> offset, velocity;
    double offset_z = 0, velocity_z = 0;
  };

  std::array<double, 2> offset;    ///< m
  double angle;                    ///< degrees, from where the case places it
  std::array<double, 2> velocity;  ///< m/s, during that step
  std::optional<Target> pending;
  double offset_z = 0, velocity_z = 0;
  /// Its whole turn, as a unit quaternion with the scalar part first.
  std::array<double, 4> attitude{1, 0, 0, 0};
};

/// What a tracker tells the water.
struct WaterEvent {
  enum class Kind { pointer, oar, ripple, draw, erase, lift, clear, blob };

  Kind kind = Kind::pointer;
  std::int64_t id = 0;
  double x = 0, y = 0;  ///< from 0 to 1 across the floor
  double power = 1;
  double roll = 0, azimuth = 0;  ///< in degrees, of an oar; the second is also a blob's angle
  double width = 0, height = 0;  ///< of a blob, in metres
};

/// Each pixel is 0xRRGGBB, in rows from the top.
struct WaterPicture {
  int width, height;
  std::vector<std::uint32_t> pixels;
};

/// At the cells' centres, in SI units. The last axis is x, and it runs fastest.
struct FlowField {
  std::vector<std::size_t> shape;
  std::vector<double> values;
};

/// As in a CSV file of the results.
struct TimeSeries {
  std::vector<std::string> columns;
  std::vector<double> values;  ///< by rows
};

struct SimulationOptions {
  enum class Device { automatic, cpu, cuda };

  std::vector<std::string> overrides;  ///< each KEY=VALUE, as `wakeline run --set` takes them
  int threads = 0;                     ///< 0 for all cores
  Device device = Device::automatic;
  /// The latest steps that series() keeps. With none, the case's steps, in at most 64 MiB.
  std::optional<std::int64_t> history = 0;
  /// Called between the steps of a long run, about ten times a second. It may throw to end the run.
  std::function<void()> pause;
};

/// A case in progress, with the same results to the bit as `wakeline run`. It writes no results.
///
/// A call that is refused with InputError has changed nothing. If a step fails half way, as when
/// the GPU is lost, that call and every later one throw UnusableError.
class __attribute__((visibility("default"))) Simulation {
 public:
  /// A simulation's state, in memory. It never changes, and copies share it.
  class Snapshot {
    friend class Simulation;
    explicit Snapshot(std::shared_ptr<const MemoryState> state) : state_(std::move(state)) {}

    std::shared_ptr<const MemoryState> state_;
  };

  /// Throws InputError.
  explicit Simulation(const std::filesystem::path& case_file,
                      const SimulationOptions& options = {});
  /// `file` names the TOML in messages, and anchors its paths. It need not exist.
  static Simulation from_text(std::string toml, const std::filesystem::path& file,
                              const SimulationOptions& options = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// These stop early if the case has a steady tolerance and meets it. They may go past the case's
  /// end, and throw DivergenceError. If a body reaches its max_offset or comes near something, they
  /// stop there, usable, and throw InputError.
  void run(std::int64_t steps);
  void run_until(double seconds);
  void run_to_end();

  /// An offset or a velocity makes the pending target of a body with external motion, in place of
  /// any earlier one. The next step moves the body there, and must be run alone; without a target
  /// it holds still. An angular velocity lasts until it is set again.
  void set_body(std::string_view name, const BodyChange& change);
  /// In m²/s, positive when blowing. It lasts until it is set again.
  void set_jet(std::string_view body, std::string_view jet, double flow_rate);
  /// Of a force region, in m/s², with a component for each axis. Likewise.
  void set_force(std::string_view name, const std::vector<double>& acceleration);
  /// Of a prescribed disk, in degrees. Likewise.
  void set_yaw(std::string_view turbine, double degrees);

  /// Adds the body, probe, sensor or force that `toml` spells as a case would. A lattice flow goes
  /// on around it; other solvers take it only before the first step.
  void add(std::string toml);

  /// For the next step. Returns false, and counts it, if the event is dropped. Any thread may call
  /// this, even while another runs steps.
  bool send(const WaterEvent& event);
  /// A camera's view of the whole floor, as a byte for each pixel in rows from the top. Those that
  /// are not 0 are obstacles, until the next mask or `input.expiry`. Any thread may call this.
  void send_mask(std::span<const std::uint8_t> pixels, int width, int height);

  std::int64_t steps() const;
  double time() const;
  double time_step() const;
  /// As TOML, with its defaults.
  std::string resolved_case() const;

  /// Of the last step. An unknown name throws InputError.
  Loads loads(std::string_view body) const;
  BodyState body(std::string_view name) const;
  ProbeValues probe(std::string_view name) const;
  ProbeValues sensor(std::string_view name) const;
  TurbineLoads turbine(std::string_view name) const;
  /// Of water, at the case's `output.picture_size`.
  WaterPicture picture() const;
  /// The pixels of that picture at any size, lent until the next picture or frame is asked for.
  /// Only the first call for a size allocates.
  std::span<const std::uint32_t> frame(int width, int height) const;
  /// "ux", "pressure" and so on; an unknown name lists them. "x", "y" and "z" are the centres.
  FlowField field(std::string_view name, int patch = 0) const;
  /// The grids of a refined case, as the summary lists them. The coarsest, which fills the domain,
  /// is patch 0. Each has the finest flow that there is at the centres of its cells.
  int patches() const;
  /// By its file's name, as "bodies/cylinder" or "cylinder". Restoring a state empties it.
  TimeSeries series(std::string_view name) const;
  /// Means over the averaging window, by their file's name: "surfaces/NAME", "lines/NAME" and so
  /// on.
  TimeSeries table(std::string_view name) const;
  /// Of a solid's surface: three rows of its table for each triangle.
  std::vector<std::int64_t> triangles(std::string_view body) const;

  /// The file is a checkpoint. A state can be restored in any simulation with the same grid and
  /// physics, also one that has diverged.
  Snapshot snapshot() const;
  void save(const std::filesystem::path& file) const;
  void restore(const Snapshot& snapshot);
  /// From a checkpoint, or a results folder with one.
  void restore(const std::filesystem::path& path);

  /// What summary.json would hold if the run ended now.
  std::string summary() const;

 private:
  friend struct SimulationFactory;
  Simulation(std::unique_ptr<Engine> engine, SimulationOptions options);
  /// Throws UnusableError.
  Engine& engine() const;
  void load(const StateReader& stored);

  std::unique_ptr<Engine> engine_;
  SimulationOptions options_;
  std::unique_ptr<Logbook> logbook_;
};

}  // namespace wakeline

template <>
struct std::tuple_size<wakeline::Loads> : std::integral_constant<std::size_t, 5> {};

template <std::size_t N>
struct std::tuple_element<N, wakeline::Loads> {
  using type = double;
};
