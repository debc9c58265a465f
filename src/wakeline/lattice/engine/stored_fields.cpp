#include "wakeline/lattice/engine/stored_fields.hpp"

namespace wakeline {

using lattice::RowField;

std::string dataset_of(RowField field, int patch) {
  return name_in_patch(
      patch, std::array{"populations", "tracked_flow", "mean_flow", "other_mean_flow"}[int(field)]);
}

FieldShape shape_of(RowField field, const Grid3& grid) {
  return {grid.cells[1], grid.cells[0] * grid.cells[2], components_of(field, dimensions_of(grid))};
}

void save_field(const lattice::Solver& solver, int patch, RowField field, StateWriter* writer) {
  const lattice::Model& model = solver.model();
  if (writer != nullptr)
    writer->begin_field(dataset_of(field, patch), shape_of(field, model.grid), model.precision);
  solver.subdomain().gather(field, [&](int y, const lattice::Backend::Row& row) {
    writer->add_row(y, std::as_bytes(std::span(row)));
  });
}

void load_field(const StateReader& checkpoint, int patch, RowField field, const lattice::Plan& plan,
                lattice::Subdomain& subdomain) {
  const StateReader::Field stored =
      checkpoint.field(dataset_of(field, patch), shape_of(field, plan.grid));
  lattice::Backend::Row row(subdomain.row_size(field));
  for (int y = plan.slab.owned().first; y < plan.slab.owned().end(); ++y) {
    stored.read_row(y, std::as_writable_bytes(std::span(row)));
    subdomain.write_row(y, row, field);
  }
}

}  // namespace wakeline
