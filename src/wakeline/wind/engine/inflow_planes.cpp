#include "wakeline/wind/engine/inflow_planes.hpp"

#include <fmt/format.h>

#include "wakeline/core/interpolation.hpp"
#include "wakeline/core/stopwatch.hpp"
#include "wakeline/io/checkpoint_file.hpp"
#include "wakeline/io/digest.hpp"
#include "wakeline/run/frames.hpp"
#include "wakeline/wind/resampling.hpp"

namespace wakeline {
namespace {

constexpr double inflow_format = 2;
constexpr const char* inflow_stem = "inflow/planes";
constexpr std::size_t values_a_file = std::size_t{1} << 21;

/// The cells of an inlet, or of its planes.
struct CrossSection {
  int columns = 0;
  double spacing = 0;
  std::vector<double> faces;

  static CrossSection of(const wind::Mesh& mesh) {
    return {mesh.grid().cells[wind::y], mesh.grid().spacing, mesh.faces()};
  }
  int points() const { return columns * int(faces.size() - 1); }
  bool matches(const CrossSection& other) const {
    const auto close = [&](double a, double b) { return std::abs(a - b) < 1e-6 * spacing; };
    return columns == other.columns && close(spacing, other.spacing) &&
           std::ranges::equal(faces, other.faces, close);
  }
  bool is_as_large_as(const CrossSection& other) const {
    return norm(Vec2{columns * spacing - other.columns * other.spacing,
                     faces.back() - other.faces.back()}) < 1e-6 * spacing * columns;
  }
  std::string in_words() const {
    return fmt::format("{} columns of {:.6g} m, and {} levels from {:.6g} m thick up to {:.6g} m",
                       columns, spacing, faces.size() - 1, faces.at(1), faces.back());
  }

  /// As it is stored.
  std::vector<double> numbers() const {
    std::vector<double> all{double(columns), spacing, double(faces.size())};
    all.insert(all.end(), faces.begin(), faces.end());
    return all;
  }
  static CrossSection of(const std::vector<double>& numbers) {
    if (numbers.size() < 5 || numbers[2] != double(numbers.size() - 3)) throw Archive::misfit();
    return {int(numbers[0]), numbers[1], {numbers.begin() + 3, numbers.end()}};
  }
};

/// Their count, and then the holding, net and wind vectors of each.
std::vector<double> numbers_of(const std::vector<wind::Driving>& drivings) {
  std::vector<double> all{double(drivings.size())};
  for (const auto& [holding, net, wind] : drivings)
    all.insert(all.end(), {holding.x(), holding.y(), net.x(), net.y(), wind.x(), wind.y()});
  return all;
}

std::vector<wind::Driving> drivings_in(const std::vector<double>& all) {
  std::vector<wind::Driving> drivings;
  for (std::size_t n = 1; n + 6 <= all.size(); n += 6)
    drivings.push_back({{all[n], all[n + 1]}, {all[n + 2], all[n + 3]}, {all[n + 4], all[n + 5]}});
  return drivings;
}

/// By the step of their first plane.
std::map<std::int64_t, std::filesystem::path> inflow_files(const std::filesystem::path& folder) {
  std::map<std::int64_t, std::filesystem::path> files;
  std::error_code none;
  for (const auto& file : std::filesystem::directory_iterator(folder, none)) {
    const std::string name = file.path().filename();
    const std::int64_t step = std::atoll(name.substr(name.rfind('_') + 1).c_str());
    if (frame_path(inflow_stem, step, "h5").filename() == name) files[step] = file;
  }
  return files;
}

class InflowReader {
 public:
  InflowReader(const Case::InflowPlanes& source, const wind::Model& model)
      : inlet_(CrossSection::of(model.mesh)) {
    auto files = inflow_files(source.path / "inflow");
    if (files.empty()) files = inflow_files(source.path);
    for (const auto& entry : files) add_file(entry.second, source.where);
    if (times_.size() < 2) {
      throw InputError(
          source.where, fmt::format("there are not two inflow planes in {}", source.path.string()),
          "give the results folder of a run with output.inflow_every, relative to the case file");
    }
    const double first = times_.front();
    const auto gap = [&](std::size_t n) {
      return n > 0 && n < times_.size() ? times_[n] - times_[n - 1] : 0;
    };
    for (std::size_t n = 1; n < times_.size(); ++n) {
      // A resumed precursor may have changed its interval.
      const double usual = std::max(gap(n - 1), gap(n + 1));
      if (gap(n) > 0 && (usual == 0 || gap(n) < 1.5 * usual)) continue;
      throw InputError(
          {places_[n].file},
          fmt::format("the planes jump from t = {:g} s to {:g} s", times_[n - 1], times_[n]),
          "restore the file before this one, or run the precursor again");
    }
    for (double& time : times_) time -= first;
    for (int grid = 0; grid < fields_; ++grid) {
      across_.emplace_back(model, grid, wind::y,
                           wind::even_faces(section_.columns, section_.columns * section_.spacing));
      upward_.emplace_back(model, grid, wind::z, section_.faces);
    }
  }

  double duration() const { return times_.back(); }
  bool lacks_driving() const { return lacks_driving_; }

  std::uint64_t hash_until(double time) const {
    Digest digest;
    for (std::size_t n = 0; n < times_.size() && (n == 0 || times_[n - 1] < time * (1 - 1e-9)); ++n)
      digest.add(fmt::format("{} {}\n", times_[n], places_[n].checksum));
    return digest.hash();
  }

  wind::InflowPlane at(double time) {
    if (time > duration() * (1 + 1e-9)) {
      throw InputError({places_.back().file},
                       fmt::format("the inflow planes end at t = {:g} s", duration()),
                       "run the precursor for longer");
    }
    const Interval between = Interval::around(time, times_);
    std::erase_if(loaded_, [&](const auto& entry) { return entry.first < between.first; });
    const std::vector<double>&before = plane(between.first), &after = plane(between.first + 1);
    wind::InflowPlane result{.driving = drivings_[between.first + 1]};
    for (std::size_t n = 0; n < before.size(); ++n) {
      result.fields[n / inlet_.points()].push_back(before[n] +
                                                   between.share * (after[n] - before[n]));
    }
    return result;
  }

 private:
  struct Place {
    std::filesystem::path file;
    int row, rows;
    std::uint64_t checksum;
  };

  static InputError damaged(const std::filesystem::path& file) {
    return {{file},
            "these inflow planes are truncated or corrupt",
            "put a good copy in their place, or run the precursor again"};
  }

  void add_file(const std::filesystem::path& file, const Location& where) {
    std::vector<double> header, times;
    std::vector<std::uint64_t> checksums;
    CrossSection section;
    std::vector<wind::Driving> drivings;
    try {
      const CheckpointReader reader(file);
      header = reader.numbers("inflow");
      times = reader.numbers("times");
      section = CrossSection::of(reader.numbers("cross_section"));
      checksums = reader.row_checksums("planes");
      drivings.resize(times.size());
      if (header.at(0) >= 2) drivings = drivings_in(reader.numbers("driving"));
    } catch (const Error&) {
      if (header.empty() || header.front() <= inflow_format) throw damaged(file);
    }
    if (header.at(0) > inflow_format) {
      throw InputError({file}, "these planes are newer than this version of Wakeline reads",
                       "update Wakeline");
    }
    if (!section.is_as_large_as(inlet_)) {
      throw InputError(where,
                       fmt::format("the planes have {}; the inlet has {}", section.in_words(),
                                   inlet_.in_words()),
                       "give this case the precursor's width and height");
    }
    if (places_.empty()) section_ = section;
    if (checksums.size() != times.size() || drivings.size() != times.size() ||
        !section.matches(section_)) {
      throw damaged(file);
    }
    lacks_driving_ |= header.at(0) < 2;
    drivings_.insert(drivings_.end(), drivings.begin(), drivings.end());
    fields_ = header.at(1) == 4 ? 4 : 3;
    for (int row = 0; row < std::ssize(times); ++row)
      places_.push_back({file, row, int(times.size()), checksums[row]});
    times_.insert(times_.end(), times.begin(), times.end());
  }

  const std::vector<double>& plane(std::size_t number) {
    std::vector<double>& values = loaded_[number];
    if (!values.empty()) return values;
    const std::vector<double> stored = read(places_[number]);
    const int levels = section_.points() / section_.columns;
    for (int n = 0; n < fields_; ++n) {
      for (int point = 0; point < inlet_.points(); ++point) {
        const std::div_t at = std::div(point, inlet_.points() / inlet_.columns);
        values.push_back(across_[n].at(at.quot, [&](int column) {
          const double* own = &stored[std::size_t(n) * section_.points() + column * levels];
          return upward_[n].at(at.rem, [&](int from) { return own[from]; });
        }));
      }
    }
    return values;
  }

  std::vector<double> read(const Place& place) const {
    std::vector<double> values(std::size_t(fields_) * section_.points());
    std::uint64_t checksum = 0;
    try {
      const CheckpointReader reader(place.file);
      reader.field("planes", {place.rows, fields_, section_.points()})
          .read_row(place.row, std::as_writable_bytes(std::span(values)));
      checksum = reader.row_checksums("planes").at(place.row);
    } catch (const Error&) {
      throw damaged(place.file);
    }
    if (checksum == place.checksum) return values;
    throw InputError({place.file}, "these inflow planes have been replaced since the run began",
                     "run the precursor into another folder while its planes are in use");
  }

  CrossSection inlet_, section_;
  std::vector<wind::Resampling> across_, upward_;  ///< by field
  int fields_ = 0;
  bool lacks_driving_ = false;
  std::vector<wind::Driving> drivings_;
  std::vector<double> times_;
  std::vector<Place> places_;
  std::map<std::size_t, std::vector<double>> loaded_;
};

}  // namespace

InflowWriter::InflowWriter(ResultsFolder& folder, const wind::Model& model, std::int64_t step)
    : folder_(folder), model_(model) {
  for (const auto& entry : inflow_files(folder.path() / "inflow")) {
    if (entry.first > step) remove(folder.claim(frame_path(inflow_stem, entry.first, "h5")));
  }
}

void InflowWriter::add(std::int64_t step, const wind::InflowPlane& plane) {
  steps_.push_back(step);
  drivings_.push_back(plane.driving);
  std::vector<double>& row = waiting_.emplace_back();
  for (const std::vector<double>& field : plane.fields)
    row.insert(row.end(), field.begin(), field.end());
  // The checksum is of what will be read back.
  if (model_.precision == Precision::float32) {
    for (double& value : row) value = float(value);
  }
  if (waiting_.size() * row.size() >= values_a_file) flush();
}

void InflowWriter::flush() {
  if (steps_.empty()) return;
  const CrossSection section = CrossSection::of(model_.mesh);
  const int fields = int(waiting_.front().size()) / section.points();
  std::vector<double> times;
  times.reserve(steps_.size());
  for (const std::int64_t step : steps_) times.push_back(double(step) * model_.time_step);

  CheckpointWriter writer(folder_.claim(frame_path(inflow_stem, steps_.front(), "h5")),
                          folder_.claim("inflow/planes.partial"), "the inflow planes");
  writer.add_numbers("inflow", std::array{inflow_format, double(fields)});
  writer.add_numbers("times", times);
  writer.add_numbers("driving", numbers_of(drivings_));
  writer.add_numbers("cross_section", section.numbers());
  writer.begin_field("planes", {int(times.size()), fields, section.points()}, model_.precision);
  for (int row = 0; row < std::ssize(waiting_); ++row)
    writer.add_row(row, std::as_bytes(std::span(waiting_[row])));
  writer.commit();
  steps_.clear();
  drivings_.clear();
  waiting_.clear();
}

Inflow open_inflow(const Case& definition) {
  if (!definition.inflow_planes) return {};
  const auto reader =
      std::make_shared<InflowReader>(*definition.inflow_planes, definition.as<WindCase>().model);
  const double end = double(definition.timing.steps) * definition.time_step();
  if (end <= reader->duration() * (1 + 1e-9)) {
    return {[reader](double time) { return reader->at(time); },
            [reader](double time) { return reader->hash_until(time); }, reader->lacks_driving()};
  }
  throw InputError(
      definition.inflow_planes->where,
      fmt::format("the planes cover {:g} s, and the run {:g} s", reader->duration(), end),
      fmt::format(
          "use time.end = {:g} or less, or resume the precursor to a later time",
          std::floor(reader->duration() / definition.time_step() + 1e-6) * definition.time_step()));
}

Inflow open_stream(Case& definition, const exec::Execution& execution) {
  const Stopwatch stopwatch;
  auto& part = definition.as<WindCase>();
  const wind::Stream& stream = part.stream.value();
  Inflow inflow;
  if (stream.gusts == wind::Stream::Gusts::of_file) {
    inflow.planes = inflow_from_file(stream, part.model.mesh);
  } else if (stream.gusts == wind::Stream::Gusts::of_boundary_layer) {
    auto [layer, warning] = wind::grow_boundary_layer(definition.solvers, execution);
    if (!warning.empty()) definition.warnings.push_back(warning);
    inflow.planes = inflow_from_layer(stream, std::move(layer), part.model);
  }
  inflow.preparing_seconds = stopwatch.seconds();
  return inflow;
}

void note_inflow_used(const Inflow& inflow, double time, StateWriter& checkpoint) {
  if (inflow.hash_until)
    checkpoint.add_numbers("inflow_used", std::array{time, double(inflow.hash_until(time))});
}

void require_same_inflow(const Case& definition, const Inflow& inflow,
                         const StateReader& checkpoint) {
  if (!definition.inflow_planes || !checkpoint.has("inflow_used")) return;
  const std::vector<double> used = checkpoint.numbers("inflow_used");
  if (double(inflow.hash_until(used.at(0))) == used.at(1)) return;
  throw InputError(definition.inflow_planes->where,
                   fmt::format("the planes in {} are not those that the run to resume had",
                               definition.inflow_planes->path.string()),
                   "restore them, or start again with --overwrite");
}

}  // namespace wakeline
