#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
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

/// At a probe: m/s, and gauge Pa.
struct ProbeValues {
  double ux, uy, pressure;
};

struct SimulationOptions {
  enum class Device { automatic, cpu, cuda };

  std::vector<std::string> overrides;  ///< each KEY=VALUE, as `wakeline run --set` takes them
  int threads = 0;                     ///< 0 for all cores
  Device device = Device::automatic;
};

/// A case in progress, with the same results to the bit as `wakeline run`. It writes no files.
class __attribute__((visibility("default"))) Simulation {
 public:
  /// Throws InputError.
  explicit Simulation(const std::filesystem::path& case_file,
                      const SimulationOptions& options = {});
  Simulation(Simulation&& other) noexcept;
  Simulation& operator=(Simulation&& other) noexcept;
  ~Simulation();

  /// These stop early if the case has a steady tolerance and meets it. They may go past the case's
  /// end, and throw DivergenceError.
  void run(std::int64_t steps);
  void run_until(double seconds);
  void run_to_end();

  std::int64_t steps() const;
  double time() const;

  /// Of the last step. An unknown name throws InputError.
  Loads loads(std::string_view body) const;
  ProbeValues probe(std::string_view name) const;

  /// What summary.json would hold if the run ended now.
  std::string summary() const;

 private:
  std::unique_ptr<Engine> engine_;
};

}  // namespace wakeline
