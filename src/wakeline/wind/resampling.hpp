#pragma once

#include <span>

#include "wakeline/wind/model.hpp"

namespace wakeline::wind {

/// Along one axis, takes the values of a field on other cells of the same length to a model's own.
/// It is linear, but for the wind along a rough wall, which is linear in the height's logarithm.
class Resampling {
 public:
  struct Term {
    int cell;
    double weight;
  };

  /// `faces` bound the other cells. Each cell has one value, at its point of `grid`.
  Resampling(const Model& model, int grid, int axis, std::span<const double> faces);

  const std::array<Term, 2>& terms(int cell) const { return terms_[cell]; }

  /// `value(n)` gives that of the other cell n.
  template <class Function>
  double at(int cell, const Function& value) const {
    double sum = 0;
    for (const Term& term : terms_[cell]) {
      if (term.weight != 0) sum += term.weight * value(term.cell);
    }
    return sum;
  }

 private:
  std::vector<std::array<Term, 2>> terms_;
};

/// Of `count` equal cells.
std::vector<double> even_faces(int count, double length);

}  // namespace wakeline::wind
