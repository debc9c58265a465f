#include "wakeline/wind/inflow/gust_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <cstring>

namespace wakeline::wind {
namespace {

static_assert(std::endian::native == std::endian::little, "as both kinds of file are");

/// Takes a number from the front. The caller has checked that it is there.
template <class Number>
Number take_number(std::string_view& bytes) {
  Number number;
  std::memcpy(&number, bytes.data(), sizeof number);
  bytes.remove_prefix(sizeof number);
  return number;
}

struct TurbSimHeader {
  static constexpr std::size_t size = 70;
  enum { once = 7, periodic = 8 };

  explicit TurbSimHeader(std::string_view& bytes) : kind(take_number<std::int16_t>(bytes)) {
    for (int* count : {&levels, &columns, &tower_points, &planes})
      *count = take_number<std::int32_t>(bytes);
    for (double* value : {&rise, &step, &interval, &hub_speed, &hub_height, &bottom})
      *value = take_number<float>(bytes);
    for (int c = 0; c < 3; ++c) {
      slopes[c] = take_number<float>(bytes);
      offsets[c] = take_number<float>(bytes);
    }
    description_bytes = take_number<std::int32_t>(bytes);
  }

  bool is_sound() const {
    const auto is_positive = [](double value) { return value > 1e-6 && value < 1e12; };
    return (kind == once || kind == periodic) && std::min({levels, columns, planes}) >= 2 &&
           std::min(tower_points, description_bytes) >= 0 &&
           std::ranges::all_of(std::array{rise, step, interval, hub_speed, hub_height, bottom,
                                          slopes[0], slopes[1], slopes[2]},
                               is_positive) &&
           std::isfinite(offsets[0] + offsets[1] + offsets[2]);
  }
  double bytes_that_follow() const {
    return description_bytes + 6.0 * planes * (double(levels) * columns + tower_points);
  }

  int kind, levels = 0, columns = 0, tower_points = 0, planes = 0, description_bytes = 0;
  double rise = 0, step = 0, interval = 0, hub_speed = 0, hub_height = 0, bottom = 0;
  std::array<double, 3> slopes{}, offsets{};  ///< a velocity v is stored as slope v + offset
};

/// Fits the exponent to the levels' mean winds, through the hub's, and leaves the departures.
void take_out_power_law(GustFile& file) {
  GustRecord& gusts = file.gusts;
  const auto for_each_column = [&](const auto& visit) {
    for (int plane = 0; plane < gusts.planes(); ++plane) {
      for (int j = 0; j < gusts.columns(); ++j) visit(gusts.column(plane, 0, j));
    }
  };
  std::vector<double> winds(gusts.levels());
  for_each_column([&](std::span<const float> column) {
    std::ranges::transform(winds, column, winds.begin(), std::plus());
  });
  const auto height = [&](int k) { return file.bottom + k * file.spacing[1]; };
  double products = 0, squares = 0;
  for (int k = 0; k < gusts.levels(); ++k) {
    const double rise = std::log(height(k) / file.mean.height);
    const double gain = winds[k] / gusts.planes() / gusts.columns() / file.mean.speed;
    products += rise * std::log(std::max(gain, 0.01));
    squares += squared(rise);
  }
  file.mean.shear = clamped(products / squares, -1, 1);
  for (int k = 0; k < gusts.levels(); ++k) winds[k] = file.mean.at(height(k));
  for_each_column([&](std::span<float> column) {
    for (int k = 0; k < gusts.levels(); ++k) column[k] -= float(winds[k]);
  });
}

}  // namespace

GustFile read_turbsim(std::string_view bytes, const std::string& file) {
  const auto foreign = [&] {
    return InputError({file}, "this is not a full-field binary file of TurbSim's",
                      "write one with WrADFF = True, of at least two points each way");
  };
  if (bytes.size() < TurbSimHeader::size) throw foreign();
  const TurbSimHeader header(bytes);
  if (!header.is_sound()) throw foreign();
  if (double(bytes.size()) < header.bytes_that_follow()) {
    throw InputError({file},
                     fmt::format("the file is cut short: its header announces {} steps on {} × {} "
                                 "points",
                                 header.planes, header.columns, header.levels),
                     "copy it again, whole");
  }
  bytes.remove_prefix(header.description_bytes);

  GustFile result{.gusts = {header.planes, header.columns, header.levels},
                  .mean = {header.hub_speed, header.hub_height},
                  .interval = header.interval,
                  .spacing = {header.step, header.rise},
                  .bottom = header.bottom,
                  .is_periodic = header.kind == TurbSimHeader::periodic};
  for (int plane = 0; plane < header.planes; ++plane) {
    for (int k = 0; k < header.levels; ++k) {
      for (int n = 0; n < 3 * header.columns; ++n) {
        const int c = n % 3;
        result.gusts.column(plane, c, n / 3)[k] =
            float((take_number<std::int16_t>(bytes) - header.offsets[c]) / header.slopes[c]);
      }
    }
    bytes.remove_prefix(6 * std::size_t(header.tower_points));
  }
  take_out_power_law(result);
  return result;
}

/// z changes fastest, and y runs from its high side down. The first plane is the first to arrive.
void MannBox::read(int component, std::string_view bytes, const std::string& file) {
  if (const double wanted = 4.0 * points_[0] * points_[1] * points_[2];
      double(bytes.size()) != wanted) {
    throw InputError({file},
                     fmt::format("the file has {} bytes, and {} floats take {:.0f}", bytes.size(),
                                 fmt::join(points_, " × "), wanted),
                     "give stream.mann.points as the box was made with");
  }
  if (gusts_.planes() == 0) gusts_ = {points_[0], points_[1], points_[2]};
  for (int plane = 0; plane < gusts_.planes(); ++plane) {
    for (int j = gusts_.columns() - 1; j >= 0; --j) {
      for (float& value : gusts_.column(plane, component, j)) {
        value = take_number<float>(bytes);
        if (std::abs(value) < 1e3) continue;
        throw InputError({file}, fmt::format("plane {} has a gust of {:g} m/s", plane + 1, value),
                         "give a file of little-endian floats of four bytes");
      }
    }
  }
}

GustFile MannBox::finish() && {
  return {.gusts = std::move(gusts_),
          .mean = mean_,
          .interval = spacing_.x() / mean_.speed,
          .spacing = {spacing_.y(), spacing_.z()},
          .bottom = mean_.height - (points_[2] - 1) * spacing_.z() / 2};
}

}  // namespace wakeline::wind
