#include "wakeline/core/frequency.hpp"

#include <fftw3.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <complex>
#include <functional>
#include <mutex>
#include <numbers>
#include <numeric>

#include "wakeline/core/fftw_planner.hpp"

namespace wakeline {
namespace {

constexpr double min_cycles = 2;
constexpr double min_blocks_per_cycle = 8;

/// A sample's place in the record, which runs from -1/2 to 1/2. Below, frequencies are counted in
/// cycles per record.
double record_position(std::size_t index, std::size_t count) {
  return (static_cast<double>(index) + 0.5) / static_cast<double>(count) - 0.5;
}

/// A signal less its straight-line trend, with Hann weights that keep its ends from leaking.
struct Record {
  std::vector<double> values, weights;
  double total_weight = 0;

  explicit Record(const std::vector<double>& signal) : values(signal), weights(signal.size()) {
    const std::size_t count = signal.size();
    double sum = 0, moment = 0, inertia = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const double t = record_position(i, count);
      values[i] -= signal[0];  // a constant leaves no rounding error to be taken for a signal
      weights[i] = 0.5 + 0.5 * std::cos(2 * std::numbers::pi * t);
      total_weight += weights[i];
      sum += weights[i] * values[i];
      moment += weights[i] * t * values[i];
      inertia += weights[i] * t * t;
    }
    for (std::size_t i = 0; i < count; ++i) {
      values[i] -= sum / total_weight + moment / inertia * record_position(i, count);
    }
  }
};

/// Padded with zeros to `length`, so that entry k is the power at k × count / length cycles.
std::vector<double> power_spectrum(const Record& record, std::size_t length) {
  std::vector<double> input(length);
  std::ranges::transform(record.values, record.weights, input.begin(), std::multiplies{});
  std::vector<std::complex<double>> output(length / 2 + 1);
  {
    const std::scoped_lock lock(fftw_planner);
    // With these flags the plan, and so the rounding, depends on neither timing nor addresses.
    fftw_plan plan = fftw_plan_dft_r2c_1d(static_cast<int>(length), input.data(),
                                          reinterpret_cast<fftw_complex*>(output.data()),
                                          FFTW_ESTIMATE | FFTW_UNALIGNED);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
  }
  std::vector<double> power(output.size());
  std::ranges::transform(output, power.begin(), [](auto value) { return std::norm(value); });
  return power;
}

struct SpectralPeak {
  double cycles = 0;
  double share = 0;      ///< of the record's power
  double amplitude = 0;  ///< of a steady sinusoid with the peak's power
};

/// The peak takes in a tenth of its frequency to each side, since a real wake's rhythm wanders.
SpectralPeak highest_peak(const Record& record) {
  const auto count = static_cast<double>(record.values.size());
  const std::size_t length = 4 * std::bit_ceil(record.values.size());
  const double cycles_per_bin = count / static_cast<double>(length);
  const std::vector<double> power = power_spectrum(record, length);

  const auto top = std::ranges::max_element(power);
  const std::ptrdiff_t bin = top - power.begin();
  const std::ptrdiff_t reach = std::max(bin / 10, std::ptrdiff_t{std::lround(1 / cycles_per_bin)});
  const double in_peak = std::accumulate(top - std::min(reach, bin),
                                         top + std::min(reach + 1, power.end() - top), 0.0);
  // Parseval's theorem; the mean square of Hann's window is 3/8.
  const double mean_square = 2 * in_peak / (static_cast<double>(length) * count * 3 / 8);
  return {.cycles = static_cast<double>(bin) * cycles_per_bin,
          .share = in_peak / std::accumulate(power.begin(), power.end(), 0.0),
          .amplitude = std::sqrt(2 * mean_square)};
}

constexpr int trend_terms = 4;
constexpr int max_harmonics = 3;

/// The weighted squared error of the best fit by a cubic plus `harmonics` multiples of `cycles`.
double misfit(const Record& record, double cycles, int harmonics) {
  // The normal equations, bordered by the data: elimination leaves the error in the last corner.
  using Row = std::array<double, trend_terms + 2 * max_harmonics + 1>;
  std::array<Row, std::tuple_size_v<Row>> products{};
  const int last = trend_terms + 2 * harmonics;
  for (std::size_t i = 0; i < record.values.size(); ++i) {
    const double t = record_position(i, record.values.size());
    const std::complex<double> fundamental = std::polar(1.0, 2 * std::numbers::pi * cycles * t);
    Row terms{1, t, t * t, t * t * t};
    std::complex<double> wave = fundamental;
    for (int term = trend_terms; term < last; term += 2, wave *= fundamental) {
      terms[term] = wave.real();
      terms[term + 1] = wave.imag();
    }
    terms[last] = record.values[i];
    for (int row = 0; row <= last; ++row) {
      const double weighted = record.weights[i] * terms[row];
      for (int column = row; column <= last; ++column) {
        products[row][column] += weighted * terms[column];
      }
    }
  }
  for (int pivot = 0; pivot < last; ++pivot) {
    for (int row = pivot + 1; row <= last; ++row) {
      const double factor = products[pivot][row] / products[pivot][pivot];
      for (int column = row; column <= last; ++column) {
        products[row][column] -= factor * products[pivot][column];
      }
    }
  }
  return products[last][last];
}

/// The frequency near `cycles` that fits best, found through ever narrower parabolas.
double best_fitting_cycles(const Record& record, double cycles) {
  // A harmonic past the Nyquist frequency could alias onto a lower one.
  const double nyquist = 0.5 * static_cast<double>(record.values.size());
  const int harmonics = std::clamp(static_cast<int>(nyquist / (cycles + 1)), 1, max_harmonics);
  for (const double step : {0.125, 0.05, 0.01, 0.001}) {
    const double below = misfit(record, cycles - step, harmonics);
    const double above = misfit(record, cycles + step, harmonics);
    const double curvature = below + above - 2 * misfit(record, cycles, harmonics);
    if (curvature > 0) cycles += step * std::clamp(0.5 * (below - above) / curvature, -2.0, 2.0);
  }
  return cycles;
}

}  // namespace

std::vector<Vec2> amplitude_spectrum(const std::vector<double>& samples) {
  std::vector<Vec2> spectrum;
  if (samples.size() < 8) return spectrum;
  const Record record(samples);
  const std::size_t length = 4 * std::bit_ceil(samples.size());
  for (const double power : power_spectrum(record, length)) {
    spectrum.push_back(
        {double(spectrum.size()) / double(length), 2 * std::sqrt(power) / record.total_weight});
  }
  return spectrum;
}

std::optional<double> FrequencyMeter::frequency(double min_amplitude) const {
  const auto count = static_cast<double>(block_means_.size());
  // Noise puts a fifth of its power in a peak at most, and more by chance in a short record.
  const double min_share = 0.4 + 16 / std::max(count, 1.0);
  if (min_share > 1) return std::nullopt;

  const Record record(block_means_);
  const SpectralPeak peak = highest_peak(record);
  const bool stands_out = peak.share >= min_share && peak.amplitude >= min_amplitude;
  // A drift or a decay peaks lower than this, where the fit cannot tell it from its trend.
  if (!stands_out || peak.cycles < min_cycles - 0.25) return std::nullopt;

  const double cycles = best_fitting_cycles(record, peak.cycles);
  if (cycles < min_cycles) return std::nullopt;
  return cycles / (count * static_cast<double>(block_length_));
}

double FrequencyMeter::growth() const {
  const auto power = [](const std::vector<double>& half) {
    const Record record(half);
    double sum = 0;
    for (std::size_t i = 0; i < half.size(); ++i)
      sum += record.weights[i] * squared(record.values[i]);
    return sum / record.total_weight;
  };
  const auto middle = block_means_.begin() + std::ssize(block_means_) / 2;
  return std::sqrt(power({middle, block_means_.end()}) / power({block_means_.begin(), middle}));
}

void FrequencyMeter::close_block() {
  block_means_.push_back(open_sum_ / static_cast<double>(block_length_));
  open_sum_ = 0;
  open_length_ = 0;
  if (block_means_.size() == max_blocks) make_room();
}

void FrequencyMeter::make_room() {
  constexpr std::size_t half = max_blocks / 2;
  if (highest_peak(Record(block_means_)).cycles * min_blocks_per_cycle > half) {
    block_means_.erase(block_means_.begin(), block_means_.begin() + half);
    return;
  }
  for (std::size_t i = 0; i < half; ++i) {
    block_means_[i] = 0.5 * (block_means_[2 * i] + block_means_[2 * i + 1]);
  }
  block_means_.resize(half);
  block_length_ *= 2;
}

}  // namespace wakeline
