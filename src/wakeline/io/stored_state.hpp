#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/core/archive.hpp"
#include "wakeline/core/precision.hpp"

// A stored state is a set of named texts, lists of numbers, groups of named values and fields.
// Fields are indexed [row][column][component], and pass through these interfaces a row at a time,
// as doubles.
namespace wakeline {

inline constexpr int checkpoint_format = 3;

/// What belongs to a patch other than the root has its number in its name.
inline std::string name_in_patch(int patch, std::string_view name) {
  return std::string(name) + (patch == 0 ? "" : '_' + std::to_string(patch));
}

struct FieldShape {
  int rows, columns, components;
};

class StateWriter {
 public:
  virtual ~StateWriter() = default;

  virtual void add_text(const std::string& name, std::string_view text) = 0;
  virtual void add_numbers(const std::string& name, std::span<const double> numbers) = 0;
  virtual void add_values(const std::string& group, const NamedValues& values) = 0;
  void store(const std::string& group, auto& object) { add_values(group, Archive::save(object)); }

  /// The rows that follow belong to this field, whose values fit in `precision`.
  virtual void begin_field(const std::string& name, FieldShape shape, Precision precision) = 0;
  virtual void add_row(int y, std::span<const std::byte> doubles) = 0;

  /// Room for a field as it lies in memory, or none if the state is to outlive this process.
  virtual std::span<std::byte> add_native(const std::string& /*name*/, std::size_t /*bytes*/) {
    return {};
  }
};

/// Throws InputError for anything that is missing or damaged.
class StateReader {
 public:
  struct Field {
    std::function<void(int y, std::span<std::byte> doubles)> read_row;
  };

  virtual ~StateReader() = default;

  /// For messages. It may be empty.
  virtual std::filesystem::path file() const = 0;

  /// That it was written in.
  virtual int format() const { return checkpoint_format; }
  virtual bool has(const std::string& name) const = 0;
  virtual std::string text(const std::string& name) const = 0;
  virtual std::vector<double> numbers(const std::string& name) const = 0;
  virtual NamedValues values(const std::string& group) const = 0;
  void load(const std::string& group, auto& object) const { Archive::load(values(group), object); }
  virtual Field field(const std::string& name, FieldShape shape) const = 0;
  /// Empty if there is none.
  virtual std::span<const std::byte> native(const std::string& /*name*/) const { return {}; }
};

}  // namespace wakeline
