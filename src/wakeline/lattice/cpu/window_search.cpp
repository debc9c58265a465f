#include "wakeline/lattice/cpu/window_search.hpp"

namespace wakeline::lattice::cpu {

/// The `Survey` of a CutSearch, for the cells of the middle one of three rows.
template <class Stencil>
class WindowSearch::RowSurvey {
 public:
  RowSurvey(WindowSearch& search, const BodyStep& step, const Block& padded, int y)
      : search_(search),
        hull_(step.now),
        padded_(padded),
        y_(y),
        pitch_(search.rows_[1].pitch),
        around_{search.rows_[0].clearances.data(), search.rows_[1].clearances.data(),
                search.rows_[2].clearances.data()} {
    if (!is_drawn()) return;
    search.last_crossings_.assign(search.rows_[1].clearances.size(), -1);
    search.earlier_crossings_.clear();
    for (int n = 0; const FacetRaster::Crossing& crossing : search.raster_.row(y)) {
      int& last = search.last_crossings_[(crossing.z + 1) * pitch_ + crossing.x + 1];
      search.earlier_crossings_.push_back(std::exchange(last, n++));
    }
  }

  double clearance(const Cell3& cell) const { return around_[cell[1] - y_ + 1][place_of(cell)]; }

  /// Meets all of a cell's links with the surface, so that none waits for the answer of another.
  /// The next two calls are then for this cell.
  void turn_to(const Cell3& cell) {
    if (is_outline()) return;
    met_ = 0;
    const Vec3 start = hull_.axes.back(center_of(cell) - hull_.origin);
    if (!is_drawn()) {
      unsigned left = suspects_by_clearance<Stencil>(*this, cell, clearance(cell));
      for (; left != 0; left &= left - 1) {
        const int q = exec::lowest_bit(left);
        const auto [fraction, exists] =
            hull_.ellipsoid.first_crossing(start, search_.own_directions_[q]);
        hits_[q] = {fraction, true};
        met_ |= unsigned(exists) << q;
      }
      return;
    }
    for (int n = search_.last_crossings_[place_of(cell)]; n >= 0;
         n = search_.earlier_crossings_[n]) {
      const auto [x, z, facet, q] = search_.raster_.row(y_)[n];
      Hit hit = hull_.facets.facets[facet].meeting(start, search_.own_directions_[q]);
      if (has(met_, q)) hit.join(hits_[q]);
      hits_[q] = hit;
      met_ |= unsigned(hit.fraction != no_hit) << q;
    }
  }

  unsigned suspects(const Cell3& cell, double own) const {
    if (is_outline()) return suspects_by_clearance<Stencil>(*this, cell, own);
    unsigned solids = 0;
    unroll<Stencil::size>([&](auto q) {
      solids |= unsigned(is_solid(clearance(offset_by(cell, direction_of<Stencil>(q))))) << q;
    });
    return met_ | solids;
  }

  Hit first_hit(const Cell3& cell, const Cell3& c, double own) const {
    if (is_outline()) return hull_.first_hit(center_of(cell), as_vec(c), own);
    const int q = Stencil::direction(c[0], c[1], c[2]);
    return has(met_, q) ? hits_[q] : Hit{};
  }

 private:
  bool is_outline() const { return hull_.is_outline<Stencil::dimensions>(); }
  bool is_drawn() const { return Stencil::dimensions == 3 && hull_.kind == Hull::Kind::facets; }
  int place_of(const Cell3& cell) const {
    return (cell[2] - padded_.low[2]) * pitch_ + cell[0] - padded_.low[0];
  }

  const WindowSearch& search_;
  const Hull& hull_;
  Block padded_;
  int y_, pitch_;
  std::array<const double*, 3> around_;
  unsigned met_ = 0;  ///< the directions that have a hit
  std::array<Hit, Stencil::size> hits_{};
};

void WindowSearch::clear() {
  changes.clear();
  link_count_ = 0;
  counts.clear();
}

/// The row is cut into squares, or in a plane into stretches. One whose middle is far enough from
/// the surface needs no more, and the others are halved. All of one size go together, so that none
/// waits for another's answer.
template <int Dim>
void WindowSearch::measure(const BodyStep& step, const Block& cells, Row& row) {
  constexpr double reach = link_reach_in(Dim),
                   half_diagonal = Dim == 2 ? 0.5 : std::numbers::sqrt2 / 2;
  constexpr int largest = 8, depth = Dim == 2 ? 0 : 1;
  const int width = cells.size(0), layers = cells.size(2);
  const auto center_at = [&](Cell2 corner, int size) {
    return center_of(offset_by(cells.low, {corner[0], 0, corner[1]})) +
           (size - 1) / 2.0 * Vec3{1, 0, depth};
  };
  // Whole squares are filled, so the row has room for the last to overhang.
  row.pitch = (width + largest - 1) / largest * largest;
  row.clearances.resize(std::size_t(row.pitch) * (layers + depth * largest));
  squares_.clear();
  for (int z = 0; z < layers; z += largest) {
    for (int x = 0; x < width; x += largest) squares_.push_back({x, z});
  }
  unroll<3>([&](auto level) {
    constexpr int size = largest >> level, half = size / 2;
    halves_.clear();
    for (const auto& [x, z] : squares_) {
      const double clearance = step.now.clearance<Dim, true>(center_at({x, z}, size));
      if (std::abs(clearance) >= reach + (size - 1) * half_diagonal) {
        for (int k = 0; k <= depth * (size - 1); ++k)
          std::fill_n(&row.clearances[(z + k) * row.pitch + x], size,
                      std::copysign(reach, clearance));
        continue;
      }
      for (int n = 0; n < 2 << depth; ++n) halves_.push_back({x + n % 2 * half, z + n / 2 * half});
    }
    std::swap(squares_, halves_);
  });
  row.near.clear();
  for (const auto& [x, z] : squares_) {
    const double clearance = row.clearances[z * row.pitch + x] =
        step.now.clearance<Dim>(center_at({x, z}, 1));
    if (is_near(clearance, Dim) && x > 0 && x + 1 < width && z >= depth && z + depth < layers)
      row.near.push_back(offset_by(cells.low, {x, 0, z}));
  }
}

template <class Stencil>
[[gnu::flatten]] void WindowSearch::search_rows(const MovingData& data, int mover, Rows rows) {
  constexpr int dimensions = Stencil::dimensions;
  const BodyStep& step = data.body_steps[mover];
  const Block padded = dimensions == 2 ? step.window.grown(1).layer(2, 0) : step.window.grown(1);
  for (int y = rows.first - 1; y <= rows.end(); ++y) {
    std::swap(rows_[0], rows_[1]);
    std::swap(rows_[1], rows_[2]);
    measure<dimensions>(step, padded.layer(1, y), rows_[2]);
    if (y <= rows.first || !data.covers_row(y - 1)) continue;

    RowSurvey<Stencil> survey(*this, step, padded, y - 1);
    const CutSearch<Stencil, RowSurvey<Stencil>> search{data, mover, survey};
    const std::size_t before = link_count_;
    for (const Cell3& cell : rows_[1].near) {
      const double clearance = survey.clearance(cell);
      if (!is_solid(clearance)) survey.turn_to(cell);
      if (links_.size() < link_count_ + Stencil::size)
        links_.resize(link_count_ + link_count_ / 4 + Stencil::size);
      search.visit(cell, clearance, *this);
    }
    counts.push_back({mover, y - 1 - step.window.low[1], int(link_count_ - before)});
  }
}

void WindowSearch::search(const MovingData& data, int mover, Rows rows) {
  if (rows.count == 0) return;
  if (data.extent.cells[2] == 1) return search_rows<D2Q9>(data, mover, rows);
  const BodyStep& step = data.body_steps[mover];
  if (step.now.kind == Hull::Kind::facets)
    raster_.draw(step.now, step.window.along(1, rows.first, rows.end()));
  for (int q = 0; q < D3Q27::size; ++q)
    own_directions_[q] = step.now.axes.back(as_vec(direction_of<D3Q27>(q)));
  search_rows<D3Q27>(data, mover, rows);
}

}  // namespace wakeline::lattice::cpu
