#pragma once

#include <filesystem>

#include "wakeline/output/checkpoint_file.hpp"
#include "wakeline/run/engine.hpp"

namespace wakeline {

inline constexpr const char* wake_picture = "wake.png";

/// One solver's series, fields and pictures. Every rank has one and makes the same calls, but for
/// the last two, which are the root's.
class Recorder {
 public:
  virtual ~Recorder() = default;

  virtual Engine::Observers observers() = 0;
  /// The first step after the present one at which write() has something to do.
  virtual std::int64_t next_due() const = 0;
  /// Writes what is due at the present step; `last` if the run ends with it.
  virtual void write(bool last) = 0;
  /// The small results of a run that has ended, which go before anything large.
  virtual void write_tables() {}

  /// Writes the rows that are waiting.
  virtual void flush() = 0;
  /// Puts all so far on the disk, and notes in the checkpoint how far that is.
  virtual void save(CheckpointWriter& writer) = 0;
};

/// Those that every run of such a case writes, relative to the results folder.
std::vector<std::filesystem::path> lattice_files(const Case& definition);
std::vector<std::filesystem::path> wind_files(const Case& definition);
std::vector<std::filesystem::path> water_files(const Case& definition);

}  // namespace wakeline
