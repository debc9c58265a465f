#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wakeline/core/precision.hpp"
#include "wakeline/output/hdf5_handle.hpp"

// A checkpoint is an HDF5 file of named texts, lists of numbers and fields, each with a checksum.
// Fields are indexed [row][column][component] and pass through memory a row at a time, as doubles.
namespace wakeline {

inline constexpr int checkpoint_format = 1;

struct FieldShape {
  int rows, columns, components;
};

/// Writes to `scratch`, and replaces `file` only once all of it is on the disk. Any failure throws
/// an Error and leaves `file` as it was.
class CheckpointWriter {
 public:
  CheckpointWriter(std::filesystem::path file, std::filesystem::path scratch,
                   std::string kind = "the checkpoint");
  CheckpointWriter(const CheckpointWriter&) = delete;
  CheckpointWriter& operator=(const CheckpointWriter&) = delete;
  ~CheckpointWriter();

  void add_text(const std::string& name, std::string_view text);
  void add_numbers(const std::string& name, std::span<const double> numbers);

  /// The rows that follow belong to this field, which is stored in `precision`.
  void begin_field(const std::string& name, FieldShape shape, Precision precision);
  void add_row(int y, std::span<const std::byte> doubles);

  void commit();

 private:
  void add_list(const std::string& name, Hdf5Id type, std::span<const std::byte> bytes);
  void write_list(const std::string& name, Hdf5Id type, std::span<const std::byte> bytes);
  void end_field();
  Hdf5Id checked(Hdf5Id result) const;

  std::filesystem::path file_, scratch_;
  std::string kind_;
  Hdf5Handle handle_, field_;
  std::string field_name_;
  std::vector<std::uint64_t> row_checksums_;
};

/// Throws InputError, naming the file, for anything that is missing, damaged or too new.
class CheckpointReader {
 public:
  explicit CheckpointReader(std::filesystem::path file);

  const std::filesystem::path& file() const { return file_; }

  std::string text(const std::string& name) const;
  std::vector<double> numbers(const std::string& name) const;

  class Field {
   public:
    void read_row(int y, std::span<std::byte> doubles) const;

   private:
    friend class CheckpointReader;
    Field(const CheckpointReader& reader, const std::string& name, FieldShape shape);

    const CheckpointReader& reader_;
    std::string name_;
    Hdf5Handle dataset_;
    std::vector<std::uint64_t> row_checksums_;
  };
  Field field(const std::string& name, FieldShape shape) const { return {*this, name, shape}; }

 private:
  template <class List>
  List read_list(const std::string& name, Hdf5Id type) const;
  template <class List>
  List verified_list(const std::string& name, Hdf5Id type) const;
  void require(bool intact, const std::string& part) const;

  std::filesystem::path file_;
  Hdf5Handle handle_;
};

}  // namespace wakeline
