#include <gtest/gtest.h>

#include "host_launcher/host_device.hpp"
#include "lattice/models.hpp"
#include "wakeline/core/statistics.hpp"
#include "wakeline/lattice/device/row_cache.hpp"

namespace wakeline::lattice::test {
namespace {

struct Record {
  std::vector<double> readings;     ///< of every step
  std::vector<double> inspections;  ///< two of them
  std::vector<double> populations;
  std::uint64_t hash = 0;
};

Record record_of(const Model& model, const exec::Execution& execution,
                 std::initializer_list<int> calls) {
  Record record;
  const auto keep = [](std::vector<double>& list, std::initializer_list<double> numbers) {
    list.insert(list.end(), numbers);
  };
  Solver solver(model, execution);
  for (const int steps : calls) {
    solver.advance(steps, [&](const Readings& now) {
      for (const auto& on : now.bodies)
        for (const Vec3& load : {on.force, on.torque})
          keep(record.readings, {load.x(), load.y(), load.z()});
      for (const auto& at : now.probes) {
        keep(record.readings, {at.velocity.x(), at.velocity.y(), at.velocity.z(), at.pressure});
      }
      for (const auto& on : now.bodies) {
        keep(record.readings, {on.displacement.y(), on.ledger.link_dm, on.ledger.node_uncover.x()});
      }
      for (const auto& in : now.sensors) keep(record.readings, {in.velocity.x()});
      keep(record.readings, {now.inflow, now.outflow});
    });
    const Inspection seen = solver.inspect(true);
    const Inspection::Change change = seen.change.value_or(Inspection::Change{});
    keep(record.inspections,
         {seen.kinetic_energy, seen.mean_density, seen.max_mach, change.ux, change.uy, change.uz,
          change.density, seen.unhealthy_cell ? 1.0 : 0.0});
  }
  solver.subdomain().gather(RowField::populations, [&](int, const Backend::Row& row) {
    record.populations.insert(record.populations.end(), row.begin(), row.end());
  });
  record.hash = solver.subdomain().hash();
  return record;
}

/// Over the largest expected value.
double relative_difference(const std::vector<double>& got, const std::vector<double>& expected) {
  EXPECT_EQ(got.size(), expected.size());
  double difference = 0, scale = 1e-300;
  for (std::size_t i = 0; i < std::min(got.size(), expected.size()); ++i) {
    difference = larger_or_nan(difference, std::abs(got[i] - expected[i]));
    scale = std::max(scale, std::abs(expected[i]));
  }
  return difference / scale;
}

/// Runs on the host launcher, and on a GPU where there is one.
class Parity : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "host") {
      device_ = std::make_shared<exec::HostDevice>();
      return;
    }
    const exec::ChosenExecution chosen =
        exec::choose_execution({}, exec::DeviceChoice::automatic, 0);
    if (!chosen.execution.device) GTEST_SKIP() << "no GPU: " << chosen.why_no_gpu;
    device_ = chosen.execution.device;
  }

  exec::Execution on_device() const { return {.device = device_}; }

  void expect_parity(Model model, std::initializer_list<int> calls = {37, 8}) const {
    for (const Precision precision : {Precision::float32, Precision::float64}) {
      model.precision = precision;
      const Record got = record_of(model, on_device(), calls),
                   expected = record_of(model, {}, calls);
      const double rounding = precision == Precision::float32 ? 1e-4 : 1e-11;
      EXPECT_LT(relative_difference(got.populations, expected.populations), rounding);
      EXPECT_LT(relative_difference(got.readings, expected.readings), rounding);
      for (std::size_t i = 0; i < expected.inspections.size(); ++i) {
        EXPECT_NEAR(got.inspections[i], expected.inspections[i],
                    rounding * expected.inspections[i]);
      }
      // With fused multiply-add on both sides, the host launcher rounds as the SIMD path does.
      if (GetParam() == "host" &&
          exec::default_instruction_set() != exec::InstructionSet::baseline) {
        EXPECT_EQ(got.hash, expected.hash);
        EXPECT_EQ(got.readings, expected.readings);
      }
    }
  }

 private:
  std::shared_ptr<exec::Device> device_;
};

TEST_P(Parity, EveryKindOfSideLinkAndProbe) { expect_parity(busy_model(false)); }

TEST_P(Parity, PeriodicInY) { expect_parity(busy_model(true)); }

TEST_P(Parity, CentralMomentsWithAndWithoutEddies) {
  Model model = busy_model(false);
  model.collision = Collision::central_moment;
  expect_parity(model);
  model.smagorinsky = 0.15;
  model.forces.clear();
  expect_parity(model);
}

TEST_P(Parity, QuadraticWalls) {
  for (Model model : {busy_model(true), moving_model(false)}) {
    model.collision = Collision::central_moment;
    model.walls = Walls::quadratic;
    expect_parity(model);
  }
}

TEST(ParityMeasure, FailsOnANanAnywhere) {
  EXPECT_TRUE(std::isnan(relative_difference({NAN, 1, 3}, {1, 1, 1})));
  EXPECT_TRUE(std::isnan(relative_difference({3, 1, 1}, {1, NAN, 1})));
}

TEST_P(Parity, MovingBodiesJetsAndSensors) { expect_parity(moving_model(false)); }

TEST_P(Parity, BodiesThatMoveInSpace) {
  for (const bool periodic : {false, true}) expect_parity(moving_space(periodic));
}

TEST_P(Parity, PeriodicBoxWithABodyOnItsCorner) {
  Model model = periodic_box(21, 17);
  model.initial_velocity = velocity("0.05 * cos(y)", "0.02 * sin(x)");
  model.collision = Collision::bgk;
  add_body(model, Shape::ellipse({9, 5}), {0.4, 16.8}, 30);
  expect_parity(model);
}

TEST_P(Parity, PeriodicInXBetweenWalls) {
  for (const Type type : {Type::wall, Type::slip}) {
    Model model = periodic_box(19, 12);
    set_sides(model, 1, {type}, {type});
    model.forces = {{model.grid.bounds(), {1e-4, 2e-5}}};
    add_body(model, Shape::circle(7), {18.5, 1});
    expect_parity(model);
  }
}

TEST_P(Parity, CavityWithAThinPlate) {
  Model model = closed_box(300, 9);
  model.boundaries[y_max].velocity = velocity("0.08");
  add_body(model, Shape::rectangle({30, 0.1}), {100, 5}, 5);
  expect_parity(model);
}

TEST_P(Parity, ZouHeTunnelWithStairSteps) {
  Model model = channel(33, 18);
  model.walls = Walls::stair_stepped;
  model.boundaries[x_min].zou_he = model.boundaries[x_max].zou_he = true;
  add_body(model, Shape::circle(6), {10, 8.5});
  expect_parity(model);
}

TEST_P(Parity, OpenOnThreeSides) {
  Model model = channel(24, 20);
  set_sides(model, 1, {Type::outlet}, {Type::outlet});
  expect_parity(model);
}

TEST_P(Parity, InSpaceAlongXWithTrt) { expect_parity(busy_space(0, false), {17, 2}); }

TEST_P(Parity, InSpaceAlongYWithCumulants) {
  expect_parity(busy_space(1, false, Collision::cumulant), {17, 2});
}

TEST_P(Parity, InSpaceAlongZWithParametrisedCumulants) {
  expect_parity(busy_space(2, false, Collision::parametrised_cumulant), {17, 2});
}

TEST_P(Parity, InSpaceWithEveryKindOfEdgeAndCorner) {
  for (int mix = 0; mix < 27; ++mix) {
    SCOPED_TRACE(mix);
    Model model = box_in_space({7, 5, 6});
    for (int axis = 0, digits = mix; axis < 3; ++axis, digits /= 3) {
      const Type type = std::array{Type::periodic, Type::wall, Type::slip}[digits % 3];
      set_sides(model, axis, {type}, {type});
    }
    model.collision = collisions_in_space[mix % 2];
    model.walls = mix % 2 == 0 ? Walls::central_linear : Walls::quadratic;
    model.smagorinsky = mix % 2 * 0.1;
    model.initial_velocity = velocity("0.03 * sin(y + z)", "0.02 * cos(x)", "0.03 * sin(x - y)");
    add_solid(model, sphere(3.4, {0.4, 4.6, 2.7}));
    expect_parity(model);
  }
}

TEST_P(Parity, TwoRunsAreEqualToTheBitHoweverTheyAreBatched) {
  const Model model = busy_model(false);
  const Record first = record_of(model, on_device(), {45});
  const Record second = record_of(model, on_device(), {1, 16, 3, 25});
  EXPECT_EQ(first.hash, second.hash);
  EXPECT_EQ(first.readings, second.readings);
}

TEST_P(Parity, TheHealthGuardFindsTheSameCell) {
  Model model = periodic_box(80, 30);
  model.initial_velocity = velocity("0.31 * exp(-((x - 70.5)^2 + (y - 8.5)^2) / 200)");
  EXPECT_EQ(Solver(model, on_device()).inspect(false).unhealthy_cell, (Cell3{70, 8, 0}));
}

TEST_P(Parity, ManySumsDoNotFitInABlocksMemory) {
  Model model = moving_model(false);
  for (int i = 0; i < 520; ++i) model.probes.push_back({std::to_string(i), {5 + 0.1 * i, 70}});
  expect_parity(model);
}

TEST_P(Parity, AWindowHasTheFlowOfTheRows) {
  for (const Model& model : {busy_model(false), moving_model(true)}) {
    Solver solver(model, on_device());
    solver.advance(5);
    const Window window{{2, 1}, {20, 45}, 3};
    const std::vector<Flow<double>> flows = solver.subdomain().sample(Window3::of(window));
    const std::vector<FlowRow> rows = flow_of(solver);
    int solids = 0;
    window.for_each([&](Cell2 cell, std::size_t n) {
      const FlowRow& row = rows[cell[1]];
      if (row.solid[cell[0]] != 0) {
        EXPECT_EQ(flows[n].excess_density, excess_density_of_solids);
        ++solids;
        return;
      }
      EXPECT_EQ(flows[n].velocity.x, row.ux[cell[0]]);
      EXPECT_EQ(flows[n].velocity.y, row.uy[cell[0]]);
    });
    EXPECT_GT(solids, 10);
  }
}

INSTANTIATE_TEST_SUITE_P(Device, Parity, testing::Values("host", "cuda"),
                         [](const auto& each) { return each.param; });

/// What the solver asks of a device, as the host launcher counts it.
class LatticeTraffic : public testing::Test {
 protected:
  using Counts = exec::HostDevice::Counts;

  exec::Execution on_device() const { return {.threads = 2, .device = device_}; }
  Counts counts_of(const std::function<void()>& work) const {
    device_->take_counts();
    work();
    return device_->take_counts();
  }
  void expect_downloads(int count, const std::function<void()>& work) const {
    const Counts counts = counts_of(work);
    EXPECT_EQ(counts.copies_to_host, count);
    EXPECT_EQ(counts.waits, count);
    EXPECT_LE(counts.bytes_to_host, count * device::RowCache::max_bytes);
  }

 private:
  std::shared_ptr<exec::HostDevice> device_ = std::make_shared<exec::HostDevice>();
};

TEST_F(LatticeTraffic, EightStepsAreOneGraphAndOnlyTheirSumsComeBack) {
  Model model = channel(64, 64);
  Motion& motion = set_moving(add_body(model, Shape::circle(10), {30, 32}), 12);
  motion.mass = 200;
  motion.springs[Dof::y] = Motion::Spring{0.5};
  Solver solver(model, on_device());
  solver.advance(16);
  const Counts counts = counts_of([&] { solver.advance(32); });
  EXPECT_EQ(counts.graphs, 4);
  EXPECT_EQ(counts.waits, 4);
  EXPECT_EQ(counts.recordings + counts.launches, 0);
  EXPECT_EQ(counts.bytes_to_host, 32 * sizeof(exec::Fixed) * solver.plan().accumulators.size());
}

TEST_F(LatticeTraffic, AFrameIsOneWaitAndOnlyItsSamplesComeBack) {
  Solver solver(busy_model(false), on_device());
  solver.advance(3);
  for (const Window& window : {Window{{0, 0}, {75, 141}}, Window{{9, 50}, {12, 20}, 3}}) {
    const Counts counts = counts_of([&] { solver.glance(Window3::of(window), {}); });
    EXPECT_EQ(counts.waits, 1);
    EXPECT_EQ(counts.copies_to_host, 1);
    EXPECT_EQ(counts.bytes_to_host, window.size() * sizeof(Flow<double>));
  }
}

TEST_F(LatticeTraffic, AFieldComesBackInOneTransfer) {
  Solver solver(busy_model(false), on_device());
  const Subdomain& subdomain = solver.subdomain();
  const auto ignore = [](const auto&...) {};
  for (const auto& read : std::initializer_list<std::function<void()>>{
           [&] { solver.flows_in(all_cells(solver.model().grid)); }, [&] { subdomain.hash(); },
           [&] { subdomain.gather(RowField::populations, ignore); },
           [&] { subdomain.gather(RowField::tracked_flow, ignore); }}) {
    solver.advance(1);
    expect_downloads(1, read);
  }
}

TEST_F(LatticeTraffic, ARestoreWaitsOnceForEachArrayAndReadsNothing) {
  Solver source(moving_model(false), on_device()), copy(source.model(), on_device());
  source.advance(9);
  std::vector<Backend::Row> rows;
  source.subdomain().gather(RowField::populations,
                            [&](int, const Backend::Row& row) { rows.push_back(row); });
  const Solver::State state = source.state();

  const Counts counts = counts_of([&] {
    copy.restore(state, [&](Subdomain& subdomain) {
      for (int y = 0; y < std::ssize(rows); ++y) subdomain.write_row(y, rows[y]);
    });
  });
  // The populations, the solid mask, the bodies, the outlet's trend and the saved values.
  EXPECT_EQ(counts.waits, 5);
  EXPECT_EQ(counts.copies_to_host, 0);
  source.advance(9);
  copy.advance(9);
  EXPECT_EQ(copy.subdomain().hash(), source.subdomain().hash());
}

TEST_F(LatticeTraffic, RowsMayBeWrittenAndReadInAnyOrder) {
  const auto hash_after_edits = [](const exec::Execution& execution) {
    Solver solver(periodic_box(12, 9), execution);
    solver.restore(solver.state(), [](Subdomain& subdomain) {
      Backend::Row row;
      for (const int y : {7, 2, 3, 7}) {
        row.assign(subdomain.row_size(), 0);
        for_each_cell(row, 2, [&](std::size_t, auto& f) { f[0] = 0.01 * y; });
        subdomain.write_row(y, row);
      }
      subdomain.read_row(7, row);
      subdomain.write_row(0, row);
      subdomain.read_row(0, row);
      EXPECT_EQ(row[5 * D2Q9::size], 0.01 * 7);
    });
    return solver.subdomain().hash();
  };
  EXPECT_EQ(hash_after_edits(on_device()), hash_after_edits({}));
}

TEST_F(LatticeTraffic, AHugeFieldCrossesInBlocksOfBoundedSize) {
  Model model = periodic_box(1000, 470);  // 34 MB
  model.initial_velocity = velocity("0.0001 * y");
  const Solver solver(model, on_device());
  std::uint64_t hash = 0;
  solver.subdomain().sample({{0, 0, 0}, {1, 1, 1}});  // leaves no rows on the host
  expect_downloads(2, [&] { hash = solver.subdomain().hash(); });
  EXPECT_EQ(hash, Solver(model, {}).subdomain().hash());
}

}  // namespace
}  // namespace wakeline::lattice::test
