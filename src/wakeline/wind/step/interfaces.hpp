#pragma once

#include "wakeline/core/archive.hpp"
#include "wakeline/wind/interface_plan.hpp"
#include "wakeline/wind/step/patch_arrays.hpp"

namespace wakeline::wind {

/// Takes the parent's flow to the sides of a nest. Every rank holds all the coarse values.
template <class Real, class Launcher>
class Interfaces {
 public:
  using Arrays = PatchArrays<Real, Launcher>;

  Interfaces(const Arrays& parent, const Arrays& nest, const Block& covered)
      : parent_(parent), nest_(nest), plan_(parent.model(), nest.model(), covered) {
    for (int field = 0; field < nest.model().carried_fields(); ++field) {
      for (int axis = 0; axis < 3; ++axis)
        slopes_[field][axis] = nest.storage.table(plan_.slopes[field][axis]) + ghost_layers;
    }
    for (const Sheet& sheet : plan_.sheets)
      nest.halos.rule_with_values(sheet.side, Field(sheet.field));
  }

  /// Queues the parent's part.
  void read_parent() const {
    const Block own = parent_.part().faces();
    for_each_sheet([&](const Sheet& sheet, auto terrain, auto axis) {
      const Flow<Real>& flow = parent_.flow;
      const bool is_heat = sheet.field == centers;
      parent_.launcher().for_each_cell(
          sheet.faces.within(own),
          ReadInterface<Real, terrain, axis>{
              parent_.geometry.template metric<terrain>(), flow.velocity, sheet.field,
              is_heat ? flow.temperature : flow.velocity.components[sheet.field],
              is_heat ? parent_.base : View<Real>{}, Real(sheet.share_ahead),
              packed(coarse_.own() + sheet.offset, sheet.faces)},
          &sheet == &plan_.sheets.front() ? exec::anywhere : 0);
    });
  }

  /// Queues the nest's part, once the parent has finished.
  void fill_nest(bool follows_a_step) {
    coarse_.share();
    interpolate(follows_a_step);
  }

  /// The coarse values are state, since the nest's mean has replaced the flow that they came from.
  std::vector<double> values() const { return coarse_.all().first(coarse_.all().size()); }
  void restore(std::span<const double> values) {
    if (values.size() != coarse_.all().size()) throw Archive::misfit();
    coarse_.all().upload(0, values);
    interpolate(false);
  }

 private:
  using Sheet = InterfacePlan::Sheet;

  template <class Visit>
  void for_each_sheet(const Visit& visit) const {
    for (const Sheet& sheet : plan_.sheets) {
      with_constant(nest_.geometry.has_terrain(), [&](auto terrain) {
        with_axis(sheet.side.axis, [&](auto axis) { visit(sheet, terrain, axis); });
      });
    }
  }

  void interpolate(bool follows_a_step) {
    if (nest_.geometry.has_terrain()) find_imbalance();
    const Block own = nest_.part().cells(), held = nest_.storage.with_ghosts();
    for_each_sheet([&](const Sheet& sheet, auto terrain, auto axis) {
      using Kernel = FillInterface<Real, terrain, axis>;
      const int face = sheet.side.high ? nest_.model().mesh.grid().cells[axis] : 0;
      const Block sites =
          held.layer(axis, std::max(face - 1, 0)).within(held.along(y, own.low[y], own.high[y]));
      const GhostRule<Real>& rule = nest_.halos.rule_with_values(sheet.side, Field(sheet.field));
      nest_.launcher().for_each_cell(
          sites, Kernel{nest_.geometry.template metric<terrain>(), sheet.field, face,
                        sheet.faces.low[axis], slopes_[sheet.field][Kernel::a],
                        slopes_[sheet.field][Kernel::b],
                        packed(coarse_.all().data() + sheet.offset, sheet.faces),
                        sheet.field == centers ? nest_.base : View<Real>{}, imbalance_.data(),
                        follows_a_step, rule.first, rule.last});
    });
  }

  /// Over terrain the parent conserves mass only to a tolerance, and the nest's pressure equation
  /// has no solution unless as much flows out as in.
  void find_imbalance() {
    nest_.launcher().for_each_index(
        PartialProduct::parts, PartialProduct{weights_, coarse_.all().data(),
                                              int(coarse_.all().size()), partial_sums_.data()});
    nest_.launcher().for_each_anywhere(
        {0, 0, 1, 1},
        exec::AddPartialSums{partial_sums_.data(), PartialProduct::parts, 1, imbalance_.data()});
  }

  Arrays parent_, nest_;
  InterfacePlan plan_;
  std::array<std::array<const Slope*, 3>, 4> slopes_{};
  const double* weights_ = nest_.storage.table(plan_.weights);
  SharedList coarse_{nest_.launcher(), nest_.part().ranks, plan_.weights.size()};
  exec::DeviceArray<double> partial_sums_{nest_.launcher(), PartialProduct::parts};
  exec::DeviceArray<double> imbalance_{nest_.launcher(), 1};
};

}  // namespace wakeline::wind
