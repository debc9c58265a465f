#include "wakeline/wind/case/site/gdal_raster.hpp"

#include <fmt/format.h>

#include <memory>
#include <mutex>

#include "wakeline/core/words.hpp"
#include "wakeline/schema/table/units.hpp"
#include "wakeline/schema/wording.hpp"
#include "wakeline/wind/case/limits.hpp"
#include "wakeline/wind/case/site/gdal.hpp"

namespace wakeline::cases {
namespace {

/// A file's bytes, open in one of GDAL's drivers. They lie alone in a folder in memory, so the
/// driver finds no other file to read.
class GdalDataset {
 public:
  GdalDataset(std::string_view bytes, std::string file, const char* driver, std::string format)
      : file_(std::move(file)), format_(std::move(format)) {
    register_driver(driver);
    gdal_.close_file(gdal_.file_from_memory(name_.c_str(), bytes.data(), bytes.size(), 0));
    const std::array<const char*, 2> drivers{driver}, siblings{"map"};
    handle_ = gdal_.open(name_.c_str(), Gdal::as_raster, drivers.data(), nullptr, siblings.data());
  }
  GdalDataset(const GdalDataset&) = delete;
  GdalDataset& operator=(const GdalDataset&) = delete;
  ~GdalDataset() {
    if (handle_ != nullptr) gdal_.close(handle_);
    gdal_.remove_file(name_.c_str());
  }

  Raster read() const {
    if (handle_ == nullptr) throw damaged();
    if (gdal_.bands(handle_) != 1) {
      throw InputError({file_}, fmt::format("this map has {} bands", gdal_.bands(handle_)),
                       "use one of values, not a picture; gdal_translate -b 1 keeps the first");
    }
    Gdal::Handle band = gdal_.band(handle_, 1);
    const std::array count{gdal_.columns(handle_), gdal_.rows(handle_)};
    check_count(count, band);
    Raster map{.file = file_, .crs = gdal_.projection(handle_), .unit = unit_of(band)};
    if (map.crs.starts_with("LOCAL_CS") || map.crs.starts_with("ENGCRS")) map.crs.clear();
    const bool starts_in_the_north = place(count, map);
    read_values(band, count, map.values);
    for (int row = 0; starts_in_the_north && row < count[1] / 2; ++row) {
      const auto start = [&](int of) { return map.values.begin() + of * count[0]; };
      std::swap_ranges(start(row), start(row + 1), start(count[1] - 1 - row));
    }
    return map;
  }

 private:
  void register_driver(const char* driver) const try {
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    gdal_.library.function<void()>(fmt::format("GDALRegister_{}", driver).c_str())();
  } catch (const Error&) {
    throw InputError({file_}, fmt::format("the GDAL that is installed cannot read {}", format_),
                     fmt::format("install one that has the {} driver", driver));
  }

  InputError damaged() const {
    std::string reason = gdal_.last_message();
    for (auto at = reason.find(name_); at != std::string::npos; at = reason.find(name_))
      reason.replace(at, name_.size(), "the file");
    return {{file_},
            fmt::format("this cannot be read as {}{}", format_,
                        reason.empty() ? "" : fmt::format(": {:?}", reason.substr(0, 200))),
            "export it again, whole, or give it the extension of its format"};
  }

  void check_count(const std::array<int, 2>& count, Gdal::Handle band) const {
    std::array<int, 2> block{};
    gdal_.block_size(band, block.data(), &block[1]);
    for (const std::array<int, 2>& each : {count, block}) {
      if (double(each[0]) * each[1] <= max_raster_values) continue;
      throw InputError({file_},
                       fmt::format("this map declares {} × {} values; the limit is {}", each[0],
                                   each[1], max_raster_values),
                       "cut out the site, as gdal_translate -projwin does");
    }
    if (std::ranges::min(count) >= 2) return;
    throw InputError({file_}, fmt::format("this map has {} × {} values", count[0], count[1]),
                     "export at least two rows and columns");
  }

  std::optional<double> unit_of(Gdal::Handle band) const {
    const std::optional<Unit> unit = unit_named(gdal_.unit(band), Measure::length);
    return unit && unit->measure == Measure::length ? std::optional(unit->scale) : std::nullopt;
  }

  /// Sets the coordinates, and returns whether the file's rows run from the north.
  bool place(const std::array<int, 2>& count, Raster& map) const {
    std::array<double, 6> affine{};
    if (gdal_.geotransform(handle_, affine.data()) != 0) {
      throw InputError({file_},
                       "this file does not say where it lies, and no file beside it is read",
                       "export it with its coordinates inside, as gdal_translate does");
    }
    const Vec2 step{affine[1], std::abs(affine[5])};
    map.corner = {affine[0], affine[3] + std::min(affine[5], 0.0) * count[1]};
    const double reach = norm(map.corner) + norm(step) * std::ranges::max(count);
    const bool is_spaced = reach < max_magnitude && step.x() > 1e-12 * reach + min_positive &&
                           step.y() > 1e-12 * reach + min_positive;
    if (affine[2] != 0 || affine[4] != 0 || !is_spaced) {
      throw InputError({file_}, "this map's rows and columns do not run east and north",
                       "resample it, as gdalwarp does");
    }
    for (int axis = 0; axis < 2; ++axis) {
      for (int n = 0; n < count[axis]; ++n)
        map.coordinates[axis].push_back(map.corner[axis] + (n + 0.5) * step[axis]);
    }
    return affine[5] < 0;
  }

  void read_values(Gdal::Handle band, const std::array<int, 2>& count,
                   std::vector<double>& values) const {
    values.resize(std::size_t(count[0]) * count[1]);
    std::vector<unsigned char> is_known(values.size());
    const auto fetch = [&](Gdal::Handle from, void* into, int type) {
      gdal_.forget_message();
      const int status = gdal_.transfer(from, Gdal::reading, 0, 0, count[0], count[1], into,
                                        count[0], count[1], type, 0, 0);
      // GDAL only warns of a value that it has skipped or guessed.
      if (status != 0 || *gdal_.last_message() != '\0') throw damaged();
    };
    fetch(band, values.data(), Gdal::doubles);
    fetch(gdal_.mask(band), is_known.data(), Gdal::bytes);
    const double scale = gdal_.scale(band, nullptr), offset = gdal_.offset(band, nullptr);
    for (std::size_t n = 0; n < values.size(); ++n) {
      const double value = scale * values[n] + offset;
      values[n] = is_known[n] != 0 && value > -9999 && value < max_magnitude ? value : std::nan("");
    }
  }

  std::string file_, format_;
  const Gdal& gdal_ = Gdal::load({file_});
  Gdal::Quiet quiet_{gdal_};
  std::string name_ = fmt::format("/vsimem/wakeline-{}/map", fmt::ptr(this));
  Gdal::Handle handle_ = nullptr;
};

}  // namespace

Raster parse_geotiff(std::string_view bytes, const std::string& file) {
  return GdalDataset(bytes, file, "GTiff", "a GeoTIFF").read();
}

std::optional<Raster> parse_surfer_grid(std::string_view bytes, const std::string& file) {
  if (bytes.starts_with("DSBB")) return GdalDataset(bytes, file, "GSBG", "a Surfer 6 grid").read();
  if (bytes.starts_with("DSRB")) return GdalDataset(bytes, file, "GS7BG", "a Surfer 7 grid").read();
  if (bytes.substr(0, 7).find("DSAA") == std::string_view::npos) return std::nullopt;
  std::string_view rest = plain_text(bytes, file);
  take_line(rest);  // GDAL allows no spaces on the first
  const std::string text = "DSAA\n" + std::string(rest);
  Raster grid = GdalDataset(text, file, "GSAG", "a Surfer text grid").read();

  // GDAL stops when it has enough values, so one too many would shift all that follow it.
  constexpr std::size_t words_in_header = 9;
  std::size_t words = 1;
  for (std::size_t at = 1; at < text.size(); ++at)
    words += text[at - 1] <= ' ' && text[at] > ' ' ? 1 : 0;
  if (words == words_in_header + grid.values.size()) return grid;
  throw InputError({file, 2},
                   fmt::format("the header announces {} values, and the file has {}",
                               grid.values.size(), words - words_in_header),
                   "export it again, whole");
}

}  // namespace wakeline::cases
