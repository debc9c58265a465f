#include "support/files.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/water/case/water_case.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using testing::HasSubstr;

Case pond(const Settings& settings, std::string_view recording = "") {
  const TemporaryFolder folder;
  folder.write("events.csv", recording);
  return parse_case(pond_text, folder.path() / "pond.toml",
                    recording.empty() ? settings : settings + Settings{"input.path=events.csv"});
}

std::string pond_refusal(const Settings& settings, std::string_view recording = "") {
  try {
    pond(settings, recording);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

TEST(WaterCase, DefaultsAreTheSpecifiedOnesInCellsAndFrames) {
  const Case floor = pond({"time={end=1}", "domain.size=[9.6, 5.4]"});
  const water::Scheme scheme(floor.as<WaterCase>().model);
  EXPECT_NEAR(scheme.carrier.x(), -2, 1e-9);
  EXPECT_NEAR(scheme.wave_speed, 0.4, 1e-9);
  EXPECT_NEAR(scheme.wave_damping, 0.02, 1e-9);
  EXPECT_NEAR(scheme.top_speed, 15, 1e-9);
  EXPECT_FALSE(floor.as<WaterCase>().model.has_foam);
}

TEST(WaterCase, ItsMemoryCountsThePicture) {
  const auto bytes = [](const char* picture) {
    return pond({"domain.size=[9.6, 5.4]", fmt::format("output.picture_size={}", picture)})
        .memory_bytes();
  };
  EXPECT_LT(bytes("[128, 128]") / (960 * 540), 100);
  EXPECT_NEAR(bytes("[1920, 1080]") - bytes("[128, 128]"), 50e6, 5e6);
}

TEST(WaterCase, MayNeverEndAndReadsBackAsResolved) {
  const Case endless = pond(regatta + Settings{"time.end=inf"});
  EXPECT_TRUE(endless.timing.is_endless);
  EXPECT_EQ(endless.timing.average_from, 0);
  EXPECT_EQ(parse_case(endless.resolved, "again.toml").resolved, endless.resolved);
}

TEST(WaterCase, NamesWhatIsWrongAndWhatWouldDo) {
  EXPECT_THAT(pond_refusal({"domain.cells=9"}), HasSubstr("9 × 5 cells"));
  EXPECT_THAT(pond_refusal({"domain={size=[9600, 5400], cells=96}"}), HasSubstr("in metres"));
  EXPECT_THAT(pond_refusal({"time.step=1"}), HasSubstr("time.step = 0.52"));
  EXPECT_THAT(pond_refusal({"water.ripple_speed=100"}), HasSubstr("substeps"));
  EXPECT_THAT(pond_refusal({"water.ripple_damping=1000", "time.step=0.1"}),
              HasSubstr("ripple_damping"));
  EXPECT_THAT(pond_refusal({"rower.a.center=[3, 0]"}), HasSubstr("off the floor"));
  EXPECT_THAT(pond_refusal(small_hull + Settings{"body.hull.center=[9, 9]"}), HasSubstr("outside"));
  EXPECT_THAT(pond(small_hull + Settings{"body.hull.size=[0.2, 0.005]"}).warnings,
              testing::ElementsAre(HasSubstr("thinner")));
}

TEST(WaterCase, ThePictureIsAProjectorsUnlessTheGridIsFarCoarserOrFiner) {
  const auto size = [](const Settings& settings) {
    return pond(Settings{"domain.size=[9.6, 5.4]"} + settings)
        .as<WaterCase>()
        .model.look.picture_size;
  };
  EXPECT_EQ(size({}), (Cell2{1920, 1080}));
  EXPECT_EQ(size({"domain.cells=96"}), (Cell2{384, 216}));
  EXPECT_EQ(size({"domain.cells=2400"}), (Cell2{2400, 1350}));
  EXPECT_EQ(size({"output.picture_size=[1280, 800]"}), (Cell2{1280, 800}));
}

TEST(WaterCase, ABodyIsABoatIfItIsRowedOrALongEllipseOrSaidToBe) {
  const auto is_boat = [](const Settings& settings) {
    return pond(settings).as<WaterCase>().model.hulls.at(0).is_boat;
  };
  const Settings pier{"body.hull={shape=rectangle, center=[0.45, 0.22], size=[0.2, 0.06]}"};
  EXPECT_TRUE(is_boat(small_hull));
  EXPECT_FALSE(is_boat(small_hull + Settings{"body.hull.size=[0.2, 0.15]"}));
  EXPECT_FALSE(is_boat(small_hull + Settings{"body.hull.boat=false"}));
  EXPECT_FALSE(is_boat(pier));
  EXPECT_TRUE(is_boat(pier + Settings{"body.hull.boat=true"}));
  EXPECT_TRUE(is_boat(pier + Settings{"rower.a.center=[0.45, 0.22]"}));
}

TEST(WaterCase, APictureOfATinyFloorTakesLittleMoreMemoryThanItsPixels) {
  const Case speck = pond({"domain={size=[0.002, 0.002], cells=16}", "time.step=1e-4",
                           "water.carrier=[0, 0]", "output.picture_size=[1000, 1000]"});
  EXPECT_LT(speck.memory_bytes(), 6 * 4e6);
}

TEST(WaterCase, RefusesWhatIsNotAColourOrAnImage) {
  for (const char* color : {"blue", "#12345", "#12345g", "#-12345", "1234567"})
    EXPECT_THAT(pond_refusal({fmt::format("bed.color='{}'", color)}), HasSubstr("#1f6f8a"));
  EXPECT_THAT(pond_refusal({"bed.image=events.csv"}), HasSubstr("neither PNG nor JPEG"));
  EXPECT_THAT(pond_refusal(small_hull + Settings{"body.hull.hollow=true", "body.hull.image=a.png"}),
              HasSubstr("bed.image"));
}

TEST(WaterRecording, ReadsAsUsersSaveItAndSortsByStep) {
  for (const char* text : {"time,event,id,x,y,power,roll\n0.05,lift,3\n0.02,oar,3,0.25,0.5,,10\n",
                           "\xef\xbb\xbfMorning\r\n\r\nTime (ms);Event;ID;X;Y;Roll "
                           "(deg)\r\n50;LIFT;3;;;\r\n\r\n20;Oar;3;0,25;0,5;10\r\n"}) {
    const Case read = pond({}, text);
    EXPECT_THAT(read.warnings, testing::IsEmpty());
    const std::vector<water::RecordedEvent>& events = read.as<WaterCase>().model.recording;
    ASSERT_EQ(events.size(), 2);
    const water::Event& oar = events[0].event;
    EXPECT_THAT((std::array{events[0].step, events[1].step}), testing::ElementsAre(2, 5));
    EXPECT_THAT((std::array{oar.kind, events[1].event.kind}),
                testing::ElementsAre(water::Event::Kind::oar, water::Event::Kind::lift));
    EXPECT_THAT((std::array{oar.id, oar.place.x(), oar.place.y(), oar.power, oar.roll}),
                testing::ElementsAre(3, 0.25, 0.5, 1, 10));
  }
}

TEST(WaterRecording, ReadsWidthsAndHeightsOnlyIfItHasBlobs) {
  const Case pointers =
      pond({}, "time,x,y,width (px),height\n0,0.1,0.1,12,tall\n0.1,0.2,0.2,9,NaN\n");
  EXPECT_EQ(pointers.as<WaterCase>().model.recording.size(), 2);
  const Case blobs = pond({}, "time,event,x,y,width (cm),height (cm)\n0,Blob,0.1,0.1,50,25\n");
  EXPECT_EQ(blobs.as<WaterCase>().model.recording.at(0).event.size, (Vec2{0.5, 0.25}));
  EXPECT_THAT(blobs.warnings, testing::IsEmpty());
}

TEST(WaterRecording, DropsBadRowsButRefusesAFileOfThem) {
  const Case read =
      pond({}, "t,x,y\n0,0.1,0.1\n0.1,nan,0.2\n-1,0.3,0.3\n0.2,0.2,oops\n0.3,0.4,0.4\n");
  EXPECT_EQ(read.as<WaterCase>().model.recording.size(), 2);
  EXPECT_EQ(read.as<WaterCase>().unread_events, 3);
  EXPECT_THAT(read.warnings,
              testing::ElementsAre(HasSubstr("line 3"), HasSubstr("line 4: its time is negative")));
  EXPECT_THAT(pond({}, "t,x,y\n0,640,480\n").warnings,
              testing::ElementsAre(HasSubstr("not from 0 to 1")));
  EXPECT_THAT(pond_refusal({}, "t,x,y\n0,1,0,1,0,1\n"), HasSubstr("events.csv:2"));
  EXPECT_THAT(pond_refusal({}, "t,x\n0,1\n"), HasSubstr("time, x and y"));
  EXPECT_THAT(pond_refusal({}, "t,x (m),y (m)\n0,1,1\n"), HasSubstr("0 to 1"));
}

}  // namespace
}  // namespace wakeline::test
