#pragma once

#include <string>
#include <vector>

#include "wakeline/lattice/solver.hpp"

// Small models in double whose SI units are the lattice's own: cells of 1 m and steps of 1 s.
namespace wakeline::lattice::test {

using Type = Boundary::Type;
inline constexpr int x_min = 0, x_max = 1, y_min = 2, y_max = 3, z_min = 4, z_max = 5;

VectorFormula velocity(const std::string& x, const std::string& y = "0",
                       const std::string& z = "0");

Model periodic_box(int columns, int rows, double viscosity = 0.05);
Model closed_box(int columns, int rows, Type type = Type::wall, double viscosity = 0.05);
/// Walls below and above, and a parabolic inlet along +x with a peak of 0.05.
Model channel(int columns, int rows, double viscosity = 0.05);

void set_sides(Model& model, int axis, const Boundary& low, const Boundary& high);
Body& add_body(Model& model, const Shape& shape, Vec2 center, double degrees = 0);
/// It may move `max_offset` either way along each axis, and turn freely about its centre.
Motion& set_moving(Body& body, double max_offset = 8);
/// In space, with all six freedoms and `ratio` times the fluid's density.
Motion& set_free(const Model& model, Body& body, double ratio);

/// A model with every kind of side, link and probe, and enough cells for several threads.
Model busy_model(bool periodic_in_y);
/// Sprung, prescribed and spinning bodies of several shapes, a jet, a probe in a band and a sensor.
Model moving_model(bool periodic_in_y);

inline constexpr std::array collisions_in_space{Collision::trt, Collision::cumulant,
                                                Collision::parametrised_cumulant};

Model box_in_space(const Cell3& cells, Type sides = Type::periodic, double viscosity = 0.05);
Solid sphere(double diameter, const Vec3& center);
Body& add_solid(Model& model, const Solid& shape);
/// As busy_model, with the stream along `axis` and enough cells along z for several tiles. The
/// other sides are periodic, or else resting, moving and slip walls.
Model busy_space(int axis, bool periodic, Collision collision = Collision::trt);
/// A free ellipsoid on the periodic corner of y and z or, between walls, near it; and a thin paddle
/// whose shaft, if there are walls, runs through a slip side.
Model moving_space(bool periodic);

/// In the order of a Block.
std::vector<CellFlow> cells_of(const Solver& solver);

/// Of a plane flow.
struct FlowRow {
  int y = 0;
  std::vector<double> ux, uy, pressure, vorticity;
  std::vector<int> solid;
};

/// A rectangle, as a plane flow has it.
Box3 plane_region(Vec2 low, Vec2 high);

std::vector<FlowRow> flow_of(const Solver& solver);
Readings readings_after(const Model& model, int steps);
/// The fluid's total, from the stored populations.
Vec3 momentum_of(const Solver& solver);
double mass_of(const Solver& solver);
/// Every number in them.
std::vector<double> numbers_of(Readings readings);

}  // namespace wakeline::lattice::test
