#include "case/cases.hpp"
#include "support/files.hpp"
#include "wakeline/wind/inflow/patchwork.hpp"
#include "wind/layers.hpp"

namespace wakeline::test {
namespace {

Case wind_stream(const Settings& settings) {
  return parse_case(R"(format = 1
solver = "wind"
fluid.name = "air"
stream = { speed = 8.0, height = 70.0, turbulence_intensity = 0.07 }
turbine.a = { model = "disk", hub = [0, 0, 70], diameter = 80, thrust_coefficient = 0.8 }
)",
                    "stream.toml", settings);
}

std::string stream_refusal(const Settings& settings) {
  return verdict_on([&] { wind_stream(settings); });
}

const wind::Model& model_in(const Case& given) { return given.as<WindCase>().model; }

TEST(WindOrigin, MovesTheFlowAndChangesNothingElse) {
  const auto placed = [](Vec2 origin) {
    const auto at = [&](Vec3 point) {
      return fmt::format("[{}, {}, {}]", point.x() + origin.x(), point.y() + origin.y(), point.z());
    };
    return nested_weather +
           Settings{fmt::format("domain.origin=[{}, {}]", origin.x(), origin.y()),
                    fmt::format("terrain.height=5 + 4*sin((x - ({}))/30) + 3*cos(pi*(y - ({}))/60)",
                                origin.x(), origin.y()),
                    "refine.a.center=" + at({120, 120, 25}),
                    "refine.b.center=" + at({255, 100, 70}),
                    "turbine.a.hub=" + at({115, 118, 20}),
                    "force.fan.center=" + at({100, 50, 30}),
                    "sensor={}",
                    "probe={q={at=" + at({130, 120, 30}) + "}}"};
  };
  WindRun home(placed({0, 0})), away(placed({-1000, -370}));
  EXPECT_LT(difference(home.advance(3), away.advance(3)), 1e-7);
  EXPECT_NEAR(home.solver.readings().probes[0].velocity.x(),
              away.solver.readings().probes[0].velocity.x(), 1e-7);
}

TEST(WindProbe, MayStandAboveItsGround) {
  const Case given = wind_box(
      hilly + Settings{"probe.p={at=[45, 5, 10], above_ground=true}", "probe.q.at=[45, 5, 20]"});
  const wind::Model& model = model_in(given);
  EXPECT_NEAR(model.probes[0].at.z(), 10 + model.ground_at({45, 5}), 1e-12);
  EXPECT_GT(model.ground_at({45, 5}), 10);
  EXPECT_EQ(model.probes[1].at.z(), 20);
}

TEST(WindStream, LaysItsBoxAroundAFarmInAnyWind) {
  const TemporaryFolder folder;
  const std::string layout =
      folder.write("site.csv", "east,north\n423974,6151447\n424534,6151447\n426000,6153000\n");
  for (int wind_from = 0; wind_from < 360; wind_from += 37) {
    const Case given = wind_stream(
        {"turbine={}", "farm={model=disk, hub_height=70, diameter=80, thrust_coefficient=0.8}",
         "farm.layout=" + layout, fmt::format("farm.wind_from={}", wind_from)});
    const wind::Model& model = model_in(given);
    EXPECT_THAT(given.warnings, testing::IsEmpty()) << wind_from;
    EXPECT_EQ(model.spacing_on(model.anchor_level), 10);
    for (const turbine::Turbine& turbine : model.turbines) {
      for (const Vec3 offset : {Vec3{-500, 0, 0}, Vec3{800, 120, 100}, Vec3{800, -120, 0}})
        EXPECT_EQ(model.level_of(model.patch_at(turbine.hub + offset)), 1) << wind_from;
    }
  }
}

TEST(WindStream, FlushesItsDomainAndThenAveragesToTwoPerCent) {
  const Case given = wind_stream({});
  EXPECT_GT(double(given.timing.average_from) * given.time_step(),
            model_in(given).mesh.size().x() / 8);
  EXPECT_EQ(given.timing.mean_tolerance, 0.02);
  const Case steered = wind_stream({"turbine.a.yaw=t > 900 ? 25 : 0"});
  EXPECT_NEAR(double(steered.timing.average_from - given.timing.average_from) * given.time_step(),
              900, 20);
  EXPECT_FALSE(wind_stream({"time.end=2000"}).timing.mean_tolerance);
  EXPECT_THAT(wind_stream({"time.end=100"}).warnings, testing::ElementsAre(says("flush")));
}

TEST(WindStream, ItsRecordedCaseIsTheSameCase) {
  const Case given = wind_stream({"terrain.height=40*exp(-(x^2 + y^2)/300^2)"});
  const Case again = parse_case(given.resolved, "case.toml");
  EXPECT_EQ(again.resolved, given.resolved);
  EXPECT_EQ(model_in(again).mesh.ground(), model_in(given).mesh.ground());
  EXPECT_THAT(verdict_on([&] { parse_case(given.resolved, "case.toml", {"stream.cells=12"}); }),
              says("does not fit", "remove [domain]"));
  EXPECT_THAT(
      verdict_on([&] { parse_case(given.resolved, "case.toml", {"turbine.a.hub=[0, 400, 70]"}); }),
      says("does not fit", "remove [domain]"));
  EXPECT_THAT(parse_case(given.resolved, "case.toml", {"stream.speed=4"}).warnings,
              testing::Contains(says("flush")));
}

TEST(WindStream, LevelsTheGroundAtItsSidesAndEasesCliffs) {
  const Case given = wind_stream({"terrain.height=1000 + y/10 + (x > 200 ? 60 : 0)"});
  EXPECT_THAT(given.warnings, testing::Contains(says("cliffs")));
  const wind::Model& model = model_in(given);
  const Box3 box = model.mesh.bounds();
  for (const double along : {box.low.x(), 0.0, box.high.x()}) {
    EXPECT_EQ(model.ground_at({along, box.low.y()}), 0);
    EXPECT_EQ(model.ground_at({along, box.high.y()}), 0);
  }
  EXPECT_EQ(model.ground_at({box.low.x(), 200}), 0);
  EXPECT_NEAR(model.ground_at({0, 100}) - model.ground_at({0, 0}), 10, 1e-6);
  EXPECT_NEAR(model.ground_at({300, 0}) - model.ground_at({100, 0}), 60, 1e-6);
  EXPECT_LT(model.ground_at({205, 0}) - model.ground_at({195, 0}), 10.5);
}

TEST(WindStream, KeepsTheGroundUnderAnOutlyingMast) {
  const Case given = wind_stream(
      {"terrain.height=300*exp(-(x^2 + (y - 3000)^2)/600^2)", "probe.m.at=[0, 3000, 70]"});
  EXPECT_THAT(given.warnings, testing::IsEmpty());
  EXPECT_NEAR(model_in(given).probes[0].at.z() - model_in(given).ground_at({0, 0}), 370, 0.5);
}

TEST(WindStream, RefusesWhatItCannotDeliver) {
  EXPECT_THAT(stream_refusal({"stream.turbulence_intensity=7"}), says("fraction: 0.07"));
  EXPECT_THAT(stream_refusal({"stream.turbulence_intensity=0.4"}), says("grid can carry"));
  EXPECT_THAT(stream_refusal({"stream.turbulence_intensity=0.2", "stream.cells=32"}),
              says("cannot carry", "fewer stream.cells"));
  EXPECT_THAT(stream_refusal({"stream.turbulence_intensity=0.25"}), says("0.21 or less"));
  EXPECT_EQ(stream_refusal({"stream.turbulence_intensity=0.21"}), "accepted");
  EXPECT_THAT(stream_refusal({"stream.height=5000"}), says("811 m deep"));
  EXPECT_THAT(verdict_on([] { refinements(wind_stream({}), 3); }), says("stream.cells=8,16"));
  EXPECT_THAT(stream_refusal({"boundary.z_min.type=slip"}), says("makes its own sides"));
  EXPECT_THAT(stream_refusal({"stream={speed=8}", "turbine={}"}), says("stream.height"));
  EXPECT_THAT(stream_refusal({"stream={speed=8}", "terrain.roughness=0.1"}),
              says("boundary layer"));
  EXPECT_THAT(stream_refusal({"probe.far.at=[1e7, 1e7, 70]"}), says("too large", "stream.cells"));
}

TEST(Patchwork, KeepsVariancesAndStressesEverywhereAndHasNoJumps) {
  // A wave along the record, a quarter turn later in each column, whose w is half its u.
  wind::GustRecord record(1536, 16, 1);
  for (int n = 0; n < 1536 * 16; ++n) {
    const int plane = n / 16, column = n % 16;
    const auto u =
        float(std::numbers::sqrt2 * std::sin(0.3 * plane + std::numbers::pi / 2 * column));
    record.column(plane, 0, column)[0] = u;
    record.column(plane, 2, column)[0] = u / 2;
  }
  constexpr int columns = 37;
  const wind::Patchwork patchwork(record, columns, 0);
  std::array<Statistics, columns> winds, stresses;
  double jump = 0;
  for (int n = 0; n < 8000; ++n) {
    const double time = 8.0 * n;  // which falls on the starts of seams too
    const std::vector<double> u = patchwork.plane(time, 0), w = patchwork.plane(time, 2),
                              before = patchwork.plane(std::max(time - 0.01, 0.0), 0);
    for (int j = 0; j < columns; ++j) {
      winds[j].add(u[j]);
      stresses[j].add(u[j] * w[j]);
      jump = larger_or_nan(jump, std::abs(u[j] - before[j]));
    }
  }
  EXPECT_LT(jump, 0.01);
  for (int j = 0; j < columns; ++j) {
    EXPECT_NEAR(winds[j].standard_deviation(), 1, 0.07) << j;
    EXPECT_NEAR(stresses[j].mean(), 0.5, 0.07) << j;
  }
  EXPECT_NE(patchwork.plane(5, 0), wind::Patchwork(record, columns, 1).plane(5, 0));
}

TEST(StreamLayer, IsScaledToTheSpeedTheIntensityAndTheShear) {
  Case given = wind_stream({"stream.cells=4", "stream.shear=0.2"});
  auto& part = given.as<WindCase>();
  const wind::InflowSource inflow =
      inflow_from_layer(part.stream.value_or(wind::Stream()), made_up_layer(), part.model);
  const int levels = part.model.mesh.grid().cells[wind::z];
  std::vector<Statistics> winds(levels);
  double first_flux = 0;
  for (int n = 0; n < 100; ++n) {
    const std::vector<double> u = inflow(17.0 * n).fields[0];
    double flux = 0;
    for (int at = 0; at < std::ssize(u); ++at) {
      winds[at % levels].add(u[at]);
      flux += u[at] * part.model.mesh.tier(at % levels).thickness;
    }
    if (n == 0) first_flux = flux;
    EXPECT_NEAR(flux / first_flux, 1, 1e-12);
  }
  for (int k = 1; k < levels; ++k)
    EXPECT_NEAR(winds[k].mean(), 8 * std::pow(part.model.mesh.tier(k).center / 70, 0.2), 0.03) << k;
  EXPECT_NEAR(winds[3].standard_deviation(), 0.07 * 8, 0.03);
}

/// With no viscosity and no wall, a flow with an excess wind is the flow without it, plus that
/// wind.
TEST(StreamLayer, AnExcessWindLeavesTheEddiesAsTheyWere) {
  const auto run = [](double shear, bool undoes) {
    Case given = wind_box(
        between_slip_planes +
        Settings{"fluid.kinematic_viscosity=1e-9", "wind={advection=centered, closure=none}",
                 fmt::format("initial={{velocity=['5 + {}*z', 0, 0], noise=1}}", shear)});
    wind::Model& model = given.as<WindCase>().model;
    if (undoes)
      model.upkeep = wind::LayerUpkeep{{{0, 70}, {0, 0}}, wind::Profile{{0, 70}, {0, 70 * shear}}};
    wind::Solver solver(model, {.threads = 1});
    for (int n = 0; n < 8; ++n) solver.advance();
    return solver.subdomain().gather(wind::Field::w, model.mesh.cells());
  };
  const auto distance = [plain = run(0, false)](const std::vector<double>& other) {
    double largest = 0;
    for (std::size_t n = 0; n < plain.size(); ++n)
      largest = larger_or_nan(largest, std::abs(plain[n] - other[n]));
    return largest;
  };
  EXPECT_GT(distance(run(0.05, false)), 0.05);
  EXPECT_LT(distance(run(0.05, true)), 1e-9);
}

/// 13 × 11 points 10 m apart, from 20 m up, of a wind that tells its place and time.
class InflowFiles : public testing::Test {
 protected:
  static constexpr int columns = 13, levels = 11, planes = 400;
  static constexpr double interval = 1.25;

  static Vec3 gust(double y, double z, double time) {
    const double wave = std::sin(2 * std::numbers::pi * time / 250);
    return {wave * (1 + y / 200), wave * z / 100, -wave / 4};
  }
  template <class... Numbers>
  static void append(std::string& bytes, Numbers... numbers) {
    (bytes.append(reinterpret_cast<const char*>(&numbers), sizeof numbers), ...);
  }

  static std::string turbsim(std::int16_t kind) {
    std::string bytes;
    append(bytes, kind, levels, columns, 1, planes, 10.F, 10.F, float(interval), 8.F, 70.F, 20.F);
    append(bytes, 2000.F, -16000.F, 5000.F, 100.F, 5000.F, -100.F, 2, 'h', 'i');
    for (int n = 0; n < planes * levels; ++n) {
      const int plane = n / levels;
      const double z = 20 + 10 * (n % levels);
      for (int j = 0; j < columns; ++j) {
        const Vec3 wind = gust(10 * j - 60, z, plane * interval);
        append(bytes,
               std::int16_t(std::lround(2000 * (wind.x() + 8 * std::pow(z / 70, 0.2)) - 16000)),
               std::int16_t(std::lround(5000 * wind.y() + 100)),
               std::int16_t(std::lround(5000 * wind.z() - 100)));
      }
      if (n % levels == levels - 1) bytes.append(6, 'x');  // the tower's point
    }
    return bytes;
  }
  Settings turbsim_file(const std::string& bytes) const {
    return {"stream={path='" + folder_.write("wind.BTS", bytes).string() + "'}"};
  }

  Settings mann_box() const {
    Settings settings{"stream={speed=8, height=70, shear=0.2}",
                      "stream.mann={points=[400, 13, 11], spacing=[10, 10, 10]}"};
    for (int c = 0; c < 3; ++c) {
      std::string bytes;
      for (int n = 0; n < planes * columns; ++n) {
        const int plane = n / columns;
        for (int k = 0; k < levels; ++k)
          append(bytes, float(gust(60 - 10 * (n % columns), 20 + 10 * k, plane * interval)[c]));
      }
      const std::string name(1, "uvw"[c]);
      settings.push_back("stream.mann." + name + "=" + folder_.write(name, bytes).string());
    }
    return settings;
  }

  /// The largest error on the inlet, within the rotor's square and far outside the file.
  static double inlet_error(const Settings& settings, double time, double gain = 1) {
    const Case given = wind_stream(settings);
    const wind::Mesh& mesh = model_in(given).mesh;
    const wind::InflowPlane plane =
        inflow_from_file(given.as<WindCase>().stream.value_or(wind::Stream()), mesh)(time);
    const Block inlet = mesh.cells().layer(wind::x, 0);
    double largest = 0;
    for (int c = 0; c < 3; ++c) {
      inlet.for_each([&](const Cell3& cell) {
        const Vec3 at = mesh.view().position(c, cell);
        const double off_axis = std::max(std::abs(at.y()), std::abs(at.z() - 70));
        if (off_axis > 40 && off_axis < 100) return;
        const double exact = (c == 0 ? 8 * std::pow(at.z() / 70, 0.2) : 0) +
                             (off_axis <= 40 ? gain * gust(at.y(), at.z(), time)[c] : 0);
        largest = larger_or_nan(largest, std::abs(plane.fields[c][inlet.place(cell)] - exact));
      });
    }
    return largest;
  }

  /// The gusts' flux is spread over the inlet, of which they cover a fifteenth.
  static constexpr double surge = 0.08;

 private:
  TemporaryFolder folder_;
};

TEST_F(InflowFiles, ReachTheInletInTheirPlacesAndRepeat) {
  for (const double time : {41.3, 703.9}) {
    EXPECT_LT(inlet_error(turbsim_file(turbsim(8)), time), surge);
    EXPECT_LT(inlet_error(mann_box(), time), surge);
  }
  EXPECT_LT(inlet_error(turbsim_file(turbsim(7)), 480), surge);
}

TEST_F(InflowFiles, AMannBoxIsScaledToAnIntensity) {
  // The wave's rms over the box is 0.72 m/s.
  EXPECT_LT(inlet_error(mann_box() + Settings{"stream.turbulence_intensity=0.045"}, 62.5, 0.5),
            surge / 2);
}

TEST_F(InflowFiles, AreRefusedIfTooSmallTooShortOrDamaged) {
  const Settings once = turbsim_file(turbsim(7));
  EXPECT_THAT(stream_refusal(once + Settings{"turbine.a.diameter=110"}),
              says("too small", "20 to 120 m high", "15 to 125 m high"));
  EXPECT_THAT(stream_refusal(once + Settings{"time.end=600"}), says("too short", "time.end = 498"));
  EXPECT_EQ(stream_refusal(once + Settings{"time.end=498"}), "accepted");
  EXPECT_THAT(stream_refusal(mann_box() + Settings{"stream.mann.points=[400, 13, 12]"}),
              says("bytes", "stream.mann.points"));
  EXPECT_THAT(stream_refusal(turbsim_file(turbsim(8).substr(0, 5000))), says("cut short"));
  EXPECT_THAT(stream_refusal(turbsim_file(std::string(5000, 'x'))), says("not a full-field"));
  EXPECT_THAT(stream_refusal({"stream={path='wind.wnd'}"}), says("not a TurbSim file"));
}

}  // namespace
}  // namespace wakeline::test
