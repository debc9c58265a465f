// What the solvers ask of a GPU, as the host launcher counts it.
#include "host_launcher/host_device.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"
#include "wakeline/wind/coupling.hpp"
#include "water/water_cases.hpp"
#include "wind/wind_cases.hpp"

namespace wakeline::test {
namespace {

class DeviceTraffic : public testing::Test {
 protected:
  exec::Execution on_device() const { return {.device = device_}; }
  exec::HostDevice& device() const { return *device_; }

  exec::HostDevice::Counts counted(const std::function<void()>& work) const {
    device_->take_counts();
    work();
    return device_->take_counts();
  }

  /// Returns the bytes that came to the host.
  std::size_t expect_one_graph(const std::function<void()>& step) const {
    const auto counts = counted(step);
    EXPECT_EQ(counts.graphs, 1);
    EXPECT_EQ(counts.recordings, 0);
    EXPECT_EQ(counts.launches, 0);
    EXPECT_EQ(counts.waits, 1);
    return counts.bytes_to_host;
  }

  /// The first time may also allocate.
  void expect_one_transfer(const std::function<void()>& fetch) const {
    fetch();
    const auto counts = counted(fetch);
    EXPECT_EQ(counts.waits, 1);
    EXPECT_EQ(counts.copies_to_host, 1);
  }

 private:
  std::shared_ptr<exec::HostDevice> device_ = std::make_shared<exec::HostDevice>();
};

const Settings wind_tunnel =
    between_slip_planes + gusty +
    Settings{"domain.periodic=[y]", "boundary.x_min={type=inlet, speed='5 + 0.1*t'}",
             "boundary.x_max.type=outlet"};
const Settings weather_without_turbines = weather + Settings{"turbine={}"};
const Settings probed_regatta =
    regatta + Settings{"probe.a.at=[0.1, 0.1]", "probe.b.at=[0.3, 0.4]", "probe.c.at=[0.7, 0.2]"};

TEST_F(DeviceTraffic, AWindStepIsOneGraphThatCopiesNothingBack) {
  for (const Settings& settings : {gusty, wind_tunnel}) {
    WindRun run(settings, on_device());
    run.advance(1);
    for (int step = 0; step < 3; ++step) EXPECT_EQ(expect_one_graph([&] { run.advance(1); }), 0);
  }
}

TEST_F(DeviceTraffic, TerrainWallsProbesAndSensorsAddOnlyTheSumsOfRowsToAWindStep) {
  WindRun run(weather_without_turbines, on_device());
  WindRun longer(weather_without_turbines + Settings{"domain.size=[570, 100, 70]"}, on_device());
  run.advance(2);
  longer.advance(2);
  const std::int64_t iterations = run.backend().iterations();
  for (int step = 0; step < 3; ++step) {
    EXPECT_EQ(expect_one_graph([&] { run.advance(1); }),
              expect_one_graph([&] { longer.advance(1); }));
  }
  EXPECT_GT(run.backend().iterations(), iterations + 9);
}

TEST_F(DeviceTraffic, AHeldWindAndTheMeanTemperaturesAddNoWait) {
  WindRun run(stretched + gusty +
                  Settings{"atmosphere={potential_temperature='300 + z/100', "
                           "held_wind=[5, 1], held_height=30}",
                           "wind.closure=amd"},
              on_device());
  run.advance(1);
  EXPECT_GT(expect_one_graph([&] { run.advance(1); }), 0);
}

TEST_F(DeviceTraffic, EachNestAddsAGraphAndEachParentAnother) {
  WindRun run(wind_tunnel + nests, on_device());
  run.advance(2);
  const auto counts = counted([&] { run.advance(1); });
  EXPECT_EQ(counts.graphs, 4 + 2);
  EXPECT_EQ(counts.waits, counts.graphs);
  EXPECT_EQ(counts.recordings + counts.launches, 0);
  EXPECT_EQ(counts.bytes_to_host, 0);
}

TEST_F(DeviceTraffic, ASliceOrABoxOfWindIsOneTransfer) {
  using wind::Field;
  WindRun run(weather, on_device());
  const wind::Subdomain& subdomain = run.advance(1).solver.subdomain();
  std::vector<Vec3> slice;
  run.mesh().cells().layer(wind::z, 3).for_each([&](const Cell3& cell) {
    slice.push_back(run.mesh().view().position(wind::centers, cell));
  });
  expect_one_transfer([&] { wind::sample(subdomain, subdomain.fields(false), slice); });
  expect_one_transfer([&] { subdomain.gather_at_centers(Field::v, run.mesh().cells()); });
  expect_one_transfer([&] { subdomain.stream(Field::u, [](int, auto) {}); });
}

TEST_F(DeviceTraffic, AWaterStepWithItsProbesIsOneGraphAndOneWait) {
  for (const std::string method : {"multigrid", "red-black", "jacobi"}) {
    WaterRun run(probed_regatta + Settings{"water.pressure=" + method}, on_device());
    run.advance(20);  // which has every form of step: the ripples drift in only some
    for (int step = 0; step < 10; ++step) {
      for (int id = 0; id < step; ++id) run.send({.id = 1.0 * id, .place = {0.1 * step, 0.1 * id}});
      const std::size_t bytes = expect_one_graph([&] {
        run.advance(1);
        EXPECT_EQ(run.solver.probes().size(), 3);
      });
      EXPECT_LT(bytes, 400);
    }
    EXPECT_EQ(run.solver.probes()[1].height, run.solver.sample({0.3, 0.4}).height);
    EXPECT_NE(run.solver.probes()[1].height, 0);
  }
}

TEST_F(DeviceTraffic, SoIsOneWithBlobsAndAMask) {
  WaterRun run(probed_regatta, on_device());
  for (int step = 0; step < 26; ++step) {
    run.send({.kind = water::Event::Kind::blob, .id = 1.0 * step, .place = {0.03 * step, 0.8}});
    if (step % 2 == 0) run.show_disc({0.01 * step, 0.1}, 0.05);
    if (step < 20) {
      run.advance(1);
    } else {
      expect_one_graph([&] { run.advance(1); });
    }
  }
}

TEST_F(DeviceTraffic, WatersProbesFollowAFieldThatIsWritten) {
  WaterRun run(probed_regatta, on_device());
  run.advance(1).fill(water::Field::dye, [](int, int) { return 0.25; });
  EXPECT_EQ(run.solver.probes()[0].dye, 0.25);
}

TEST_F(DeviceTraffic, APictureOrABoxOfWaterIsOneTransfer) {
  using water::Field;
  WaterRun run(regatta, on_device());
  water::Solver& solver = run.advance(3).solver;
  const Window window{{2, 1}, {20, 14}, 3};
  expect_one_transfer([&] { solver.paint({75, 45}); });
  expect_one_transfer([&] { solver.unshaded_picture({75, 45}); });
  expect_one_transfer([&] { solver.flow(window); });
  expect_one_transfer([&] { solver.read(std::array{Field::dye, Field::nearness}, window); });
  expect_one_transfer([&] { solver.read(Field::u, [](int, auto) {}); });
}

TEST_F(DeviceTraffic, AWindowOfWaterHasTheValuesOfItsCells) {
  using water::Field;
  const Window window{{2, 1}, {25, 15}, 3};
  for (const exec::Execution& execution : {on_device(), exec::Execution{}}) {
    WaterRun run(regatta + Settings{"precision=double"}, execution);
    const std::vector<water::Sample> flow = run.advance(9).solver.flow(window);
    const auto stored = run.solver.read(std::array{Field::v, Field::dye}, window);
    const WaterField v = run[Field::v], dye = run[Field::dye];
    window.for_each([&](Cell2 cell, std::size_t n) {
      const water::Sample at = run.solver.sample(run.solver.model().grid.center(cell));
      EXPECT_NEAR(norm(flow[n].velocity - at.velocity), 0, 1e-12);
      EXPECT_NEAR(flow[n].height, at.height, 1e-12);
      EXPECT_EQ(stored[0][n], v[cell[1]][cell[0]]);
      EXPECT_EQ(stored[1][n], dye[cell[1]][cell[0]]);
    });
  }
}

TEST_F(DeviceTraffic, AFrameOfAnySolverCostsAtMostTwoWaits) {
  for (const auto& [name, coarse] : {std::pair{"vibrating-cylinder", "domain.spacing=0.125"},
                                     {"hill", "domain.spacing=40"},
                                     {"rowing", "domain.cells=96"}}) {
    const std::unique_ptr<Engine> engine = make_engine(example(name).read({coarse}), on_device());
    engine->run(1);
    const FieldSet& fields = engine->fields();
    const Cut cut{.position = 100};
    const Window window{{}, fields.cells_of(cut).cells};
    const auto expect_two_waits = [&, solver = name](const std::function<void()>& frame) {
      frame();  // which may also allocate
      EXPECT_THAT(counted(frame).waits, testing::AllOf(testing::Ge(1), testing::Le(2))) << solver;
    };
    expect_two_waits([&] {
      fields.sample(cut, window);
      fields.poses();
    });
    if (engine->definition().is_for_display) expect_two_waits([&] { fields.paint({96, 54}); });
  }
}

TEST_F(DeviceTraffic, AStepThatCannotBeRecordedIsLaunchedToTheSameBits) {
  struct Refusing final : exec::HostDevice {
    Recording try_record(const std::function<void()>& /*queue_work*/) override { return {}; }
  };
  const auto refusing = std::make_shared<Refusing>();
  EXPECT_EQ(WaterRun(regatta, {.device = refusing}).advance(3).solver.hash(),
            WaterRun(regatta, on_device()).advance(3).solver.hash());
  EXPECT_EQ(refusing->take_counts().graphs, 0);
}

TEST_F(DeviceTraffic, WithoutLoopsInGraphsTheHostIteratesToTheSameBits) {
  const auto hashes = [&] {
    return std::pair(WindRun(weather, on_device()).advance(3).solver.subdomain().hash(),
                     WaterRun(regatta, on_device()).advance(9).solver.hash());
  };
  const auto with_loops = hashes();
  device().refuse_loops();
  EXPECT_EQ(counted([&] { EXPECT_EQ(hashes(), with_loops); }).graphs, 0);
}

}  // namespace
}  // namespace wakeline::test
