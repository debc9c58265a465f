#include "wakeline/lattice/setup/least_squares.hpp"

namespace wakeline::lattice {
namespace {

/// A fit may amplify the noise of its points this many times.
constexpr double max_amplification = 8;

double value_of(const Monomial& powers, const Vec3& at) {
  double product = 1;
  for (const int axis : {0, 1, 2}) {
    for (int n = 0; n < powers[axis]; ++n) product *= at[axis];
  }
  return product;
}

}  // namespace

/// Terms are added by Gram–Schmidt.
std::vector<double> fit_weights(std::span<const Vec3> offsets, std::span<const double> emphasis,
                                std::span<const Monomial> terms) {
  using Column = std::vector<double>;
  struct Term {
    Column at_points;
    double at_origin, size = 0;
  };
  const std::size_t count = offsets.size();
  const auto inner = [&](const Column& a, const Column& b) {
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += emphasis[i] * a[i] * b[i];
    return sum;
  };

  Column weights(count), refined(count);
  std::vector<Term> basis;
  basis.reserve(terms.size());
  for (const Monomial& powers : terms) {
    Term term{Column(count), value_of(powers, {})};
    for (std::size_t i = 0; i < count; ++i) term.at_points[i] = value_of(powers, offsets[i]);
    for (const Term& earlier : basis) {
      const double overlap = inner(term.at_points, earlier.at_points) / earlier.size;
      for (std::size_t i = 0; i < count; ++i) term.at_points[i] -= overlap * earlier.at_points[i];
      term.at_origin -= overlap * earlier.at_origin;
    }
    term.size = inner(term.at_points, term.at_points);
    if (term.size < 1e-12) continue;

    double amplification = 0;
    for (std::size_t i = 0; i < count; ++i) {
      refined[i] = weights[i] + term.at_origin * emphasis[i] * term.at_points[i] / term.size;
      amplification += std::abs(refined[i]);
    }
    if (amplification > max_amplification) continue;
    weights = refined;
    basis.push_back(std::move(term));
  }
  return weights;
}

}  // namespace wakeline::lattice
