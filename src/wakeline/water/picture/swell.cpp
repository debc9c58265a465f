#include "wakeline/water/picture/swell.hpp"

#include "wakeline/core/random.hpp"

namespace wakeline::water {

Swell::Swell(const Model& model, const Optics& optics) : units_(optics.texel / optics.unit) {
  constexpr double turn = 2 * std::numbers::pi, gravity = 9.81;
  constexpr double pace = 0.35;  // of real waves, since the ripples too are slower than real ones
  // In units: the shortest wave, and the one that focuses most light. Others fall off over `band`
  // in the logarithm of their length.
  constexpr double shortest = 9, strongest = 29, band = 0.58;
  constexpr double focus = 0.64;  // the rms of the curvature times the lever; near 1 makes a net

  const auto listed = [&](double n) { return turn / shortest * std::pow(n / numbers, 1.5); };
  std::array<std::array<double, numbers>, 2> listed_numbers{};
  for (const int axis : {0, 1}) {
    for (int n = 0; n < numbers; ++n) {
      listed_numbers[axis][n] = listed(n + 0.5 + 0.4 * random_at({axis, n, 7}));
      wave_numbers_[axis][n] = units_ * listed_numbers[axis][n];
    }
  }

  double power = 0;
  for (int n = 0; n < 4 * numbers * numbers; ++n) {
    const Cell2 number{n / 4 % numbers, n / 4 / numbers}, sign{1 - n % 2 * 2, 1 - n / 2 % 2 * 2};
    const Vec2 vector{sign[0] * listed_numbers[0][number[0]],
                      sign[1] * listed_numbers[1][number[1]]};
    const double k = norm(vector);
    const double area =
        (listed(number[0] + 1) - listed(number[0])) * (listed(number[1] + 1) - listed(number[1]));
    const double curvature =
        std::exp(-squared(std::log(turn / k / strongest) / band) / 2) * std::sqrt(area) / k;
    power += squared(curvature) / 2;
    if (k * units_ > turn / 3) continue;  // too short for the texels
    waves_.push_back(
        {number, sign, curvature / squared(k),
         pace * std::sqrt(gravity * k / optics.unit) + dot(vector, model.carrier) / optics.unit,
         turn * random_at({n})});
  }
  for (Wave& wave : waves_)
    wave.height *= model.look.swell * focus / (Optics::lever * std::sqrt(power) * units_);
}

double Swell::mode(int axis, int index, int place) const {
  // Each wave number wanders a little, or so few would come near to repeating along their axis.
  const auto random = [&](int which) { return random_at({axis, index / 2, which}); };
  const double wander = 1.5 * std::sin(units_ * place / (140 + 50 * random(0)) + 4 * random(1));
  const double angle = wave_numbers_[axis][index / 2] * place + wander;
  return index % 2 == 0 ? std::cos(angle) : std::sin(angle);
}

/// By expanding cos(±a ± b + phase).
void Swell::find_amplitudes(double time, std::span<float> amplitudes) const {
  std::ranges::fill(amplitudes, 0);
  for (const Wave& wave : waves_) {
    const Vec2 turned = rotated({wave.height, 0}, wave.phase - wave.frequency * time);
    const auto add = [&](int along_x, int along_y, double term) {
      amplitudes[(2 * wave.number[0] + along_x) * modes + 2 * wave.number[1] + along_y] +=
          float(term);
    };
    add(0, 0, turned.x());
    add(1, 0, -wave.sign[0] * turned.y());
    add(0, 1, -wave.sign[1] * turned.y());
    add(1, 1, -wave.sign[0] * wave.sign[1] * turned.x());
  }
}

}  // namespace wakeline::water
