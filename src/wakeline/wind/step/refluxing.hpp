#pragma once

#include "wakeline/wind/kernels/refluxing.hpp"
#include "wakeline/wind/step/patch_arrays.hpp"

namespace wakeline::wind {

/// Matches the heat that crosses a nest's interfaces. The fluxes are compared at the start of a
/// step, when both sides hold one flow and one mass flux.
template <class Real, class Launcher>
class Refluxing {
 public:
  using Arrays = PatchArrays<Real, Launcher>;

  Refluxing(const Arrays& parent, const Arrays& nest, const Block& covered)
      : parent_(parent), nest_(nest), covered_(covered) {}

  /// These two follow the transport of their patch's first stage.
  template <bool Terrain, bool Upwind>
  void measure_parent(const Fluxes<Real, Terrain, Upwind>& fluxes) const {
    for (const Sheet& sheet : sheets_) {
      const int axis = sheet.side.axis,
                face = (sheet.side.high ? covered_.high : covered_.low)[axis];
      measure(parent_, covered_.layer(axis, face).within(parent_.part().cells()), axis, fluxes, 1,
              face, packed(fluxes_.own() + sheet.offset, covered_.layer(axis, 0)));
    }
  }
  template <bool Terrain, bool Upwind>
  void measure_nest(const Fluxes<Real, Terrain, Upwind>& fluxes) const {
    const Block coarse{{}, {covered_.size(x), covered_.size(y), covered_.size(z)}};
    const Block own = nest_.part().cells(), all = coarse.along(y, 0, 2 * coarse.high[y]);
    for (const Sheet& sheet : sheets_) {
      const int axis = sheet.side.axis, face = sheet.side.high ? 2 * coarse.high[axis] : 0;
      measure(nest_, all.layer(axis, sheet.side.high ? all.high[axis] - 1 : 0).within(own), axis,
              fluxes, 2, face,
              packed(fluxes_.own() + faces_ + sheet.offset, coarse.layer(axis, 0)));
    }
  }

  /// Once both have taken the step.
  void correct_parent() const {
    if (sheets_.empty()) return;
    fluxes_.share();
    const double step = parent_.model().time_step / parent_.model().mesh.grid().spacing;
    for (const Sheet& sheet : sheets_) {
      const int axis = sheet.side.axis;
      const Block outside =
          covered_.layer(axis, sheet.side.high ? covered_.high[axis] : covered_.low[axis] - 1);
      with_constant(parent_.geometry.has_terrain(), [&](auto terrain) {
        parent_.launcher().for_each_cell(
            outside.within(parent_.part().cells()),
            Reflux<Real, terrain>{parent_.geometry.template metric<terrain>(),
                                  packed(fluxes_.all().data() + sheet.offset, outside),
                                  packed(fluxes_.all().data() + faces_ + sheet.offset, outside),
                                  -sheet.side.inward() * step, parent_.flow.temperature});
      });
    }
  }

 private:
  struct Sheet {
    Side side;
    std::ptrdiff_t offset;  ///< among the faces of all
  };

  std::vector<Sheet> lay_sheets() {
    std::vector<Sheet> sheets;
    if (!nest_.model().atmosphere.carries_heat) return sheets;
    for (const Side side : nest_.model().interfaces()) {
      sheets.push_back({side, faces_});
      faces_ += covered_.layer(side.axis, 0).count();
    }
    return sheets;
  }

  template <bool Terrain, bool Upwind>
  static void measure(const Arrays& patch, const Block& sites, int across,
                      const Fluxes<Real, Terrain, Upwind>& fluxes, int ratio, int face,
                      const View<double>& out) {
    with_axis(across, [&](auto axis) {
      patch.launcher().for_each_cell(sites, MeasureHeatFlux<Real, Terrain, Upwind, axis>{
                                                fluxes, patch.flow.temperature, ratio, face, out});
    });
  }

  Arrays parent_, nest_;
  Block covered_;
  std::ptrdiff_t faces_ = 0;
  std::vector<Sheet> sheets_ = lay_sheets();
  /// The parent's, and then the nest's.
  SharedList fluxes_{nest_.launcher(), nest_.part().ranks, std::size_t(2 * faces_)};
};

}  // namespace wakeline::wind
