#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "lattice/models.hpp"

namespace wakeline::lattice::test {
namespace {

ProbeSite site_of(Model model, Vec2 at) {
  model.probes = {{"probe", in_space(at)}};
  return Plan(model, {}).probes[0];
}

template <class Field>
double read_with(const ProbeSite& site, Field field) {
  double sum = 0;
  for (const auto& [cell, weight] : site.shares) sum += weight * field(center_of(in_plane(cell)));
  return sum;
}

double uniform_in(double low, double high) {
  return low + (high - low) * *rc::gen::resize(100, rc::gen::inRange(0, 1001)) / 1000;
}

RC_GTEST_PROP(Probes, ReadALinearFieldExactlyAnywhere, ()) {
  const Vec2 at{uniform_in(0, 12), uniform_in(0, 9)};
  const auto field = [](Vec2 p) { return 1 + 2 * p.x() - 3 * p.y(); };
  RC_ASSERT(std::abs(read_with(site_of(closed_box(12, 9), at), field) - field(at)) < 1e-10);
}

RC_GTEST_PROP(Probes, ExtrapolateAQuadraticFieldToASurface, ()) {
  Model model = closed_box(40, 40);
  const Vec2 center{uniform_in(19, 21), uniform_in(19, 21)};
  add_body(model, Shape::circle(20), center);
  const double angle = uniform_in(0, 7);
  const Vec2 at = center + 10 * Vec2{std::cos(angle), std::sin(angle)};
  const auto field = [](Vec2 p) { return p.x() * p.x() - 2 * p.x() * p.y() + 0.5 * p.y() * p.y(); };
  RC_ASSERT(std::abs(read_with(site_of(model, at), field) - field(at)) < 1e-8);
}

TEST(Probes, DoNotSeeThroughAThinPlate) {
  Model model = closed_box(20, 20);
  add_body(model, Shape::rectangle({16, 0.1}), {10, 10});
  const auto side = [](Vec2 p) { return p.y() > 10 ? 1.0 : -1.0; };
  EXPECT_NEAR(read_with(site_of(model, {10, 10.05}), side), 1, 1e-12);
  EXPECT_NEAR(read_with(site_of(model, {10, 9.8}), side), -1, 1e-12);
}

TEST(Probes, OnASurfaceMoveWithIt) {
  Model model = closed_box(30, 30);
  add_body(model, Shape::circle(10), {15, 15}).angular_velocity = 0.004;
  model.probes = {{"top", {15, 20 - 1e-12}}};
  EXPECT_LT(norm(readings_after(model, 5).probes[0].velocity - Vec3{-0.02, 0, 0}), 1e-12);
}

TEST(Probes, OnAWallMoveWithIt) {
  Model model = closed_box(12, 12);
  model.boundaries[y_max].velocity = velocity("0.001 * t");
  model.probes = {{"lid", {0.7, 12}}, {"side", {12, 11}}};
  const Readings readings = readings_after(model, 30);
  EXPECT_EQ(readings.probes[0].velocity, (Vec3{0.03, 0, 0}));
  EXPECT_EQ(readings.probes[1].velocity, Vec3{});
}

TEST(Probes, InsideABodyAreFlagged) {
  Model model = closed_box(30, 30);
  add_body(model, Shape::circle(4), {5, 5});
  add_body(model, Shape::circle(10), {15, 15});
  EXPECT_EQ(site_of(model, {15, 19.9}).buried_in, 1);
  EXPECT_EQ(site_of(model, {15, 20.1}).buried_in, std::nullopt);
}

TEST(Probes, DoNotSeeThroughAMovingPlate) {
  Model model = periodic_box(48, 44);
  model.initial_velocity = velocity("0.05");
  Body& plate = add_body(model, Shape::rectangle({0.2, 20}), {24.26, 22.4});
  model.probes = {{"before", {24.1, 22.4}}, {"behind", {24.4, 22.4}}, {"on", {24.16, 22.4}}};
  const Readings fixed = readings_after(model, 100);
  set_moving(plate);
  model.probes.push_back({"inside", {24.26, 22.4}});
  const Readings moving = readings_after(model, 100);
  const double drop = std::abs(fixed.probes[0].pressure - fixed.probes[1].pressure);
  for (int i = 0; i < 3; ++i) {
    EXPECT_NEAR(moving.probes[i].pressure, fixed.probes[i].pressure, 0.03 * drop) << i;
  }
  EXPECT_EQ(moving.probes[3].pressure, 0);
}

TEST(Probes, ThatAMovingBodyHidesNothingFromKeepTheirBits) {
  Model model = periodic_box(32, 32);
  model.initial_velocity = velocity("0.05");
  Body& body = add_body(model, Shape::circle(10), {16, 16});
  model.probes = {{"in the band", {23.3, 17.1}}, {"across the edge", {0.2, 16.3}}};
  const Readings fixed = readings_after(model, 20);
  set_moving(body);
  const Readings moving = readings_after(model, 20);
  for (int i = 0; i < 2; ++i) {
    EXPECT_TRUE(Plan(model, {}).probes[i].first_share);
    EXPECT_EQ(moving.probes[i].velocity, fixed.probes[i].velocity);
    EXPECT_EQ(moving.probes[i].pressure, fixed.probes[i].pressure);
  }
}

}  // namespace
}  // namespace wakeline::lattice::test
