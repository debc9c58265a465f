#include <fmt/format.h>
#include <gtest/gtest.h>

#include "lattice/models.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/lattice/setup/body_links.hpp"

namespace wakeline::lattice::test {
namespace {

/// Lays a plane flow in space, with its x, y and z along these axes.
struct Layout {
  static constexpr int depth = 3;
  Cell3 axes;
  Type ends;

  template <class Triple>
  Triple operator()(const Triple& plane) const {
    Triple moved = plane;
    for (const int axis : {0, 1, 2}) moved[axes[axis]] = plane[axis];
    return moved;
  }

  VectorFormula turned(const VectorFormula& plane) const {
    VectorFormula moved{(*this)(plane.components)};
    for (Formula& component : moved.components) {
      if (component.is_constant()) continue;
      std::string text = component.text();
      for (char& letter : text) {
        if (letter == 'x' || letter == 'y') letter = "xyz"[axes[letter - 'x']];
      }
      component = Formula(text, {});
    }
    return moved;
  }

  /// Where a vector such as a torque points that was along +z.
  Vec3 normal() const { return cross3((*this)(Vec3{1, 0, 0}), (*this)(Vec3{0, 1, 0})); }

  /// Its bodies must be circles.
  Model extruded(const Model& plane) const {
    Model model = plane;
    model.grid.cells = (*this)(Cell3{plane.grid.cells[0], plane.grid.cells[1], depth});
    for (const int axis : {0, 1})
      set_sides(model, axes[axis], plane.boundaries[2 * axis], plane.boundaries[2 * axis + 1]);
    set_sides(model, axes[2], {ends}, {ends});
    for (Boundary& side : model.boundaries) side.velocity = turned(side.velocity);
    model.initial_velocity = turned(plane.initial_velocity);
    for (Force& force : model.forces) {
      force.region.high[2] = depth;
      force = {{(*this)(force.region.low), (*this)(force.region.high)}, turned(force.acceleration)};
    }
    for (Body& body : model.bodies) {
      body.axis = normal();
      if (axes[2] == 2 && axes[0] == 0) continue;
      const Vec3 center = (*this)(in_space(body.outline().pose().center, depth / 2.0));
      const Vec3 hinge = axes[2] == 0 ? Vec3{0, 1, 0} : Vec3{1, 0, 0};
      body.is_turned_outline = true;
      body.shape = Solid::prism(Shape::circle(body.length()), 9 * depth)
                       .placed(center, hinge, axes[2] == 2 ? 0 : radians(90));
    }
    return model;
  }
};

/// Of two sides of one type, that of the lower axis takes the links through their edge. A flow that
/// depends on this is laid out only with its axes `in_order`.
void expect_the_plane_flow(const Model& plane, bool in_order = false) {
  // A quiet start is found by iteration, and its stresses lose a trace that differs by stencil.
  const int steps = plane.quiet_start ? 0 : 60;
  const double tolerance = plane.quiet_start ? 1e-7 : 1e-12;
  Solver flat(plane, {.threads = 1});
  ASSERT_TRUE(flat.advance(steps));
  const std::vector<CellFlow> wanted = cells_of(flat);
  Cell3 axes{0, 1, 2};
  do {
    if (in_order && axes[0] > axes[1]) continue;
    for (const Type ends : {Type::periodic, Type::slip}) {
      SCOPED_TRACE(fmt::format("axes {}{}{}, {} ends", axes[0], axes[1], axes[2],
                               ends == Type::slip ? "slip" : "periodic"));
      const Layout layout{axes, ends};
      Solver solver(layout.extruded(plane), {.threads = 1});
      ASSERT_TRUE(solver.advance(steps));
      const std::vector<CellFlow> flows = cells_of(solver);
      double largest = 0;
      Block{{}, {plane.grid.cells[0], plane.grid.cells[1], Layout::depth}}.for_each(
          [&](const Cell3& cell) {
            const CellFlow& got = flows[all_cells(solver.model().grid).place(layout(cell))];
            const CellFlow& own = wanted[all_cells(plane.grid).place({cell[0], cell[1], 0})];
            largest = larger_or_nan(largest, norm(got.velocity - layout(own.velocity)) +
                                                 std::abs(got.pressure - own.pressure));
          });
      EXPECT_LT(largest, tolerance);

      const Readings &now = solver.readings(), &per_span = flat.readings();
      double error = std::abs(now.inflow / Layout::depth - per_span.inflow) +
                     std::abs(now.outflow / Layout::depth - per_span.outflow);
      for (std::size_t i = 0; i < plane.bodies.size(); ++i) {
        error += norm(now.bodies[i].force / Layout::depth - layout(per_span.bodies[i].force));
        error += std::abs(dot(now.bodies[i].torque, layout.normal()) / Layout::depth -
                          per_span.bodies[i].torque.z());
      }
      EXPECT_LT(error, 100 * tolerance);
    }
  } while (std::ranges::next_permutation(axes).found);
}

Model stirred_plane(Type type) {
  Model model = closed_box(19, 14, type);
  model.initial_velocity = velocity("0.02 * cos(y/3)", "0.01 * sin(x/2)");
  return model;
}

TEST(Extrusion, OfAnInletAnOutletASlipSideAndAMovingWall) {
  Model model = stirred_plane(Type::slip);
  const VectorFormula inflow = velocity("0.03 + 0.01 * sin(t/9 + y/4)", "0.005 * cos(t/5)");
  set_sides(model, 0, {.type = Type::inlet, .velocity = inflow, .ramp = 20}, {Type::outlet});
  model.boundaries[y_max] = {.type = Type::wall, .velocity = velocity("0.001 * x")};
  expect_the_plane_flow(model);
}

TEST(Extrusion, OfZouHeSidesBetweenWalls) {
  Model model = stirred_plane(Type::wall);
  set_sides(model, 0, {Type::outlet, true}, {Type::inlet, true, velocity("-0.002 * y", "0.004")});
  expect_the_plane_flow(model);
}

TEST(Extrusion, OfACavity) {
  Model model = stirred_plane(Type::wall);
  model.boundaries[y_max].velocity = velocity("0.05");
  expect_the_plane_flow(model, true);
}

TEST(Extrusion, OfAFlowThatIsOpenOnThreeSides) {
  Model model = stirred_plane(Type::outlet);
  model.boundaries[x_max] = {.type = Type::inlet, .velocity = velocity("-0.03")};
  expect_the_plane_flow(model, true);
}

TEST(Extrusion, OfAForcedChannel) {
  Model model = stirred_plane(Type::periodic);
  set_sides(model, 1, {Type::wall}, {Type::slip});
  model.forces = {{plane_region({-2.25, 3.5}, {6.5, 8.75}), {1e-4, -5e-5}}};
  expect_the_plane_flow(model);
}

TEST(Extrusion, OfASpinningCylinderWithEveryWallRule) {
  for (const Walls walls :
       {Walls::stair_stepped, Walls::interpolated, Walls::central_linear, Walls::quadratic}) {
    SCOPED_TRACE(name(walls));
    Model model = channel(19, 14, 0.2);
    model.walls = walls;
    add_body(model, Shape::circle(5.3), {7.2, 6.4}).angular_velocity = 0.004;
    expect_the_plane_flow(model);
  }
}

TEST(Extrusion, OfAQuietStart) {
  Model model = channel(19, 14, 0.02);
  model.quiet_start = true;
  add_body(model, Shape::circle(5.3), {7.2, 6.4});
  expect_the_plane_flow(model);
  model.initial_velocity = velocity("0.02 * cos(y/3)", "0.01 * sin(x/2)");
  expect_the_plane_flow(model);
}

TEST(SidesInSpace, ClosedBoxesKeepTheirMassWithAnyMixOfWallsAndSlip) {
  for (int mix = 0; mix < 64; ++mix) {
    for (const Cell3 cells : {Cell3{5, 4, 6}, Cell3{2, 2, 2}}) {
      Model model = box_in_space(cells, Type::wall, 0.01);
      for (int side = 0; side < 6; ++side) {
        if ((mix >> side) % 2 == 1) model.boundaries[side].type = Type::slip;
      }
      model.initial_velocity =
          velocity("0.03 * sin(x*y + z)", "0.03 * cos(y*z + x)", "0.03 * sin(z*x - y)");
      Solver solver(model, {.threads = 1});
      ASSERT_TRUE(solver.advance(21));
      EXPECT_NEAR(solver.inspect(false).mean_density, 1, 1e-14) << mix << ", " << cells[0];
    }
  }
}

TEST(SidesInSpace, ALidOnAnySideKeepsTheMass) {
  for (const Type others : {Type::wall, Type::slip}) {
    for (int side = 0; side < 6; ++side) {
      Model model = box_in_space({7, 6, 5}, others);
      model.boundaries[side] = {
          .type = Type::wall,
          .velocity = velocity("0.004 * (x + y)", "0.003 * (y - z)", "0.005 * x * cos(t/9)")};
      model.boundaries[side].velocity.components[side / 2] = 0;
      Solver solver(model, {.threads = 1});
      ASSERT_TRUE(solver.advance(100));
      EXPECT_GT(solver.inspect(false).max_mach, 0.005);
      EXPECT_NEAR(solver.inspect(false).mean_density, 1, 1e-14) << side;
    }
  }
}

TEST(SidesInSpace, SlipWallsAreMirrors) {
  for (const Collision collision : collisions_in_space) {
    Model box = box_in_space({6, 5, 4}, Type::slip, 0.01),
          periodic = box_in_space({12, 10, 8}, Type::periodic, 0.01);
    box.collision = periodic.collision = collision;
    box.initial_velocity = periodic.initial_velocity =
        velocity("0.05 * sin(pi*x/6) * cos(pi*y/5) * cos(pi*z/2)",
                 "0.03 * cos(pi*x/3) * sin(pi*y/5)", "0.02 * cos(pi*y/5) * sin(pi*z/4)");
    Solver eighth(box, {}), whole(periodic, {});
    eighth.advance(40);
    whole.advance(40);
    const std::vector<CellFlow> got = cells_of(eighth);
    const std::vector<CellFlow> wanted = whole.glance(Window3::of(all_cells(box.grid)), {});
    for (std::size_t n = 0; n < got.size(); ++n)
      ASSERT_LT(norm(got[n].velocity - wanted[n].velocity), 1e-14) << name(collision) << n;
  }
}

TEST(SidesInSpace, AUniformStreamCrossesOpenSidesUndisturbed) {
  Model model = box_in_space({7, 6, 5}, Type::outlet);
  model.initial_velocity = velocity("0.05", "-0.02", "0.01");
  for (const int side : {x_min, y_max, z_min}) {
    model.boundaries[side] = {.type = Type::inlet, .velocity = model.initial_velocity};
    Solver solver(model, {});
    solver.advance(100);
    EXPECT_NEAR(solver.inspect(false).kinetic_energy, 0.003 / 2, 1e-13) << side;
    EXPECT_NEAR(solver.inspect(false).mean_density, 1, 1e-12) << side;
  }
}

TEST(SidesInSpace, AFlowTooLargeForTheFinestSumsIsMeasured) {
  constexpr int width = 364;
  Model model = box_in_space({width, width, 2});
  model.precision = Precision::float32;
  model.initial_velocity = velocity("0", "0", "0.25");
  set_sides(model, 2, {.type = Type::inlet, .velocity = model.initial_velocity}, {Type::outlet});
  const Readings readings = readings_after(model, 1);
  static_assert(0.25 * width * width > 0x1p63 / exec::fixed_scale);
  EXPECT_NEAR(readings.inflow / (width * width), 0.25, 1e-6);
  EXPECT_NEAR(readings.outflow / (width * width), 0.25, 1e-6);
}

TEST(SidesInSpace, SumsHoldTheLargestTermOfEveryCellOfASide) {
  for (const auto& [cells, side] :
       {std::pair{Cell3{2, 4000, 3000}, 12e6}, {{5000, 9, 70}, 35e4}, {{100000, 50, 1}, 1e5}}) {
    const double scale = sum_scale_for({cells});
    EXPECT_EQ(exec::from_fixed(exec::Fixed(side) * exec::to_fixed(4, scale), scale), 4 * side);
  }
  EXPECT_EQ(sum_scale_for({{4096, 4096, 1}}), exec::fixed_scale);
}

}  // namespace
}  // namespace wakeline::lattice::test
