// OSC and TUIO, from packets that are made here.
#include <bit>

#include "wakeline/water/engine/osc_input.hpp"
#include "water/water_cases.hpp"

namespace wakeline::test {
namespace {

using testing::ElementsAre, testing::HasSubstr, testing::IsEmpty;

std::string osc_text(const std::string& text) { return text + std::string(4 - text.size() % 4, 0); }

std::string osc_word(std::uint32_t bits) {
  return {char(bits >> 24), char(bits >> 16), char(bits >> 8), char(bits)};
}

std::string osc(const std::string& address, const std::vector<std::string>& words,
                const std::vector<float>& numbers = {}) {
  std::string bytes = osc_text(address) + osc_text("," + std::string(words.size(), 's') +
                                                   std::string(numbers.size(), 'f'));
  for (const std::string& word : words) bytes += osc_text(word);
  for (const float number : numbers) bytes += osc_word(std::bit_cast<std::uint32_t>(number));
  return bytes;
}

struct TuioFrame {
  std::vector<float> alive;
  std::vector<std::vector<float>> sets;
  float number = -1;
  std::string source = "camera", profile = "2Dcur";

  std::string bundle() const {
    std::string bytes = osc_text("#bundle") + osc_word(0) + osc_word(1);
    const auto add = [&](const std::vector<std::string>& words, const std::vector<float>& numbers) {
      const std::string message = osc("/tuio/" + profile, words, numbers);
      bytes += osc_word(message.size()) + message;
    };
    add({"source", source}, {});
    add({"alive"}, alive);
    for (const std::vector<float>& values : sets) add({"set"}, values);
    add({"fseq"}, {number});
    return bytes;
  }
};

class WaterTrackers : public testing::Test {
 protected:
  void hear(const TuioFrame& frame) { input.hear(frame.bundle(), "here"); }

  /// Steps on, and gives the x of each id that the water then has, by id.
  std::vector<double> wait(int steps = 1) {
    for (int n = 0; n < steps; ++n, ++step) {
      input.prepare_step(step);
      std::erase_if(in_water, [&](const auto& each) {
        return run.solver.model().has_expired(step - each.second.step);
      });
      for (const water::Event& event : run.solver.events().take(step)) {
        if (event.kind == water::Event::Kind::lift) {
          in_water.erase(event.id);
        } else {
          entries +=
              int(in_water.insert_or_assign(event.id, water::RecordedEvent{step, event}).second);
        }
      }
    }
    std::vector<double> places;
    places.reserve(in_water.size());
    for (const auto& [id, last] : in_water) places.push_back(last.event.place.x());
    return places;
  }

  WaterRun run{plain};
  OscInput input{run.definition.as<WaterCase>(), run.solver.events()};
  std::map<double, water::RecordedEvent> in_water;
  std::int64_t step = 0;
  int entries = 0;
};

TEST_F(WaterTrackers, EveryProfileIsTurnedTheRightWayUp) {
  const std::vector<std::pair<std::string, std::vector<float>>> sets{
      {"2Dcur", {1, 0.5, 0.25, 9, 9, 9}},
      {"25Dcur", {1, 0.5, 0.25, 9, 9, 9, 9, 9}},
      {"3Dcur", {1, 0.5, 0.25, 9, 9, 9, 9, 9}},
      {"2Dobj", {1, 9, 0.5, 0.25, 1, 9, 9, 9, 9, 9}},
      {"25Dobj", {1, 9, 0.5, 0.25, 9, 1, 9, 9, 9, 9, 9, 9}},
      {"3Dobj", {1, 9, 0.5, 0.25, 9, 9, 9, 1, 9, 9, 9, 9, 9, 9, 9, 9}},
      {"2Dblb", {1, 0.5, 0.25, 1, 0.5, 0.25, 9, 9, 9, 9, 9, 9}},
      {"25Dblb", {1, 0.5, 0.25, 9, 1, 0.5, 0.25, 9, 9, 9, 9, 9, 9, 9}},
      {"3Dblb", {1, 0.5, 0.25, 9, 9, 9, 1, 0.5, 0.25, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9}}};
  for (const auto& [profile, values] : sets) {
    hear({.alive = {1}, .sets = {values}, .profile = profile});
    ASSERT_FALSE(wait().empty());
    const water::Event& event = in_water.rbegin()->second.event;
    const bool is_blob = profile.ends_with("blb");
    EXPECT_EQ(event.kind, is_blob ? water::Event::Kind::blob : water::Event::Kind::pointer);
    EXPECT_EQ(event.place, (Vec2{0.5, 0.75})) << profile;
    EXPECT_NEAR(radians(event.azimuth), profile.ends_with("cur") ? 0 : -1, 1e-12) << profile;
    EXPECT_NEAR(norm(event.size - (is_blob ? Vec2{0.375, 0.1125} : Vec2{})), 0, 1e-12) << profile;
  }
  EXPECT_EQ(entries, 9);
}

TEST_F(WaterTrackers, OneWhoStandsStillStaysUntilTheTrackerVanishes) {
  hear({{7}, {{7, 0.5, 0.5}}, 1});
  for (int second = 0; second < 4; ++second) {
    EXPECT_THAT(wait(second == 2 ? 200 : 100), ElementsAre(0.5)) << "though a packet is lost";
    hear({{7}});
  }
  EXPECT_EQ(entries, 1);
  EXPECT_THAT(wait(255), IsEmpty());
  hear({{7}});
  EXPECT_THAT(wait(), ElementsAre(0.5));
  hear({});
  EXPECT_THAT(wait(), IsEmpty());
}

TEST_F(WaterTrackers, SourcesAndHostsKeepEqualIdsApart) {
  hear({{1}, {{1, 0.25, 0.5}}, 50, "left"});
  hear({{1}, {{1, 0.5, 0.5}}, 9, "right"});
  input.hear(TuioFrame{{1}, {{1, 0.75, 0.5}}, 1, "left"}.bundle(), "there");
  EXPECT_THAT(wait(), ElementsAre(0.25, 0.5, 0.75));
  hear({{}, {}, 10, "right"});
  EXPECT_THAT(wait(), ElementsAre(0.25, 0.75));
}

TEST_F(WaterTrackers, LateFramesAreIgnoredButSplitAndRestartedOnesAreNot) {
  hear({{1, 2}, {{1, 0.25, 0.5}}, 500});
  hear({{1, 2}, {{2, 0.5, 0.5}}, 500});
  hear({{1}, {{1, 0.75, 0.5}}, 499});
  EXPECT_THAT(wait(), ElementsAre(0.25, 0.5));
  hear({{3}, {{3, 0.125, 0.5}}, 40});
  EXPECT_THAT(wait(30), ElementsAre(0.125));
  hear({{4}, {{4, 0.75, 0.5}}, 1});
  EXPECT_THAT(wait(), ElementsAre(0.75));
}

TEST_F(WaterTrackers, APlaceJustOffTheFloorIsOnItsEdgeAndOneFartherOffIsLifted) {
  hear({{1}, {{1, 1.03F, -0.02F}}});
  EXPECT_THAT(wait(), ElementsAre(1));
  hear({{1}, {{1, 1.3F, 0.5}}});
  EXPECT_THAT(wait(), IsEmpty());
  EXPECT_THAT(input.take_complaints(), IsEmpty()) << "to step off the floor is no fault";
  hear({{2}, {{2, 640, 480}}});
  EXPECT_THAT(input.take_complaints(), ElementsAre(HasSubstr("/tuio/2Dcur")));
}

TEST_F(WaterTrackers, ATapBetweenTwoStepsTouchesTheWaterForOne) {
  hear({{1}, {{1, 0.25, 0.5}}});
  hear({});
  EXPECT_THAT(wait(), ElementsAre(0.25));
  EXPECT_THAT(wait(), IsEmpty());
}

TEST_F(WaterTrackers, ALiftThatAFloodCrowdsOutIsTriedAgain) {
  hear({{1}, {{1, 0.25, 0.5}}});
  wait();
  hear({});
  while (run.solver.events().push({water::Event::Kind::lift})) {
  }
  EXPECT_THAT(wait(), ElementsAre(0.25));
  EXPECT_THAT(wait(), IsEmpty());
}

TEST_F(WaterTrackers, AfterARestoreTheStoredIdsLeaveAndThePresentOnesEnterAnew) {
  hear({{1}, {{1, 0.25, 0.5}}});
  wait();
  const double stored = in_water.begin()->first;
  input.disown({stored});
  EXPECT_THAT(wait(), ElementsAre(0.25));
  EXPECT_FALSE(in_water.contains(stored));
}

TEST_F(WaterTrackers, AFloodOfTrackersAndIdsIsCut) {
  TuioFrame crowd;
  for (int n = 0; n < 300; ++n) crowd.sets.push_back({float(n), 0.5, 0.5});
  hear(crowd);
  for (int n = 0; n < 60; ++n) hear({{1}, {{1, 0.5, 0.5}}, 1, std::to_string(n)});
  EXPECT_EQ(wait().size(), 256 + 47);
  EXPECT_THAT(wait(255), IsEmpty());
  hear({{1}, {{1, 0.25, 0.5}}, 1, "new"});
  EXPECT_THAT(wait(), ElementsAre(0.25));
}

TEST_F(WaterTrackers, ACursorShowsInTheNextPicture) {
  hear({{1}, {{1, 0.25, 0.25}}, 1});
  input.prepare_step(0);
  const WaterFrame touched = run.advance(1).picture({75, 45}),
                   still = WaterRun(plain).advance(1).picture({75, 45});
  const auto change_near = [&](int i, int j) {
    int sum = 0;
    for (int n = 0; n < 81; ++n)
      sum += std::abs(touched.level(i - 4 + n % 9, j - 4 + n / 9) -
                      still.level(i - 4 + n % 9, j - 4 + n / 9));
    return sum / 81;
  };
  EXPECT_GT(change_near(19, 34), 5);
  EXPECT_EQ(change_near(56, 11), 0);
}

TEST_F(WaterTrackers, ADroppedMessageIsNamedOnceAndHarmlessly) {
  for (int n = 0; n < 3; ++n) {
    input.hear(osc("/wakeline/blob", {}, {1, 0.5, 0.5, -1}), "here");
    input.hear(osc("/\x1b[2J\n\x9b" + std::string(999, 'a'), {}), "here");
  }
  EXPECT_THAT(input.take_complaints(),
              ElementsAre("a message to \"/wakeline/blob\" was dropped: its size is negative",
                          HasSubstr("\"/?[2J??" + std::string(57, 'a') + "...\"")));
  for (int n = 0; n < 99; ++n) input.hear(osc(fmt::format("/{}", n), {}), "here");
  EXPECT_EQ(input.take_complaints().size(), 15);
  EXPECT_EQ(run.solver.event_counts().malformed, 105);
}

TEST(WaterOsc, ACutOrAlteredPacketIsHeardOrCountedAndNeverOverread) {
  using namespace std::string_literals;
  const std::string message = "/wakeline/pointer\0\0\0,iff\0\0\0\0\0\0\0\7\x3f\0\0\0\x3e\x80\0\0"s;
  const std::string bundle = "#bundle\0\0\0\0\0\0\0\0\1\0\0\0\x28"s + message;
  WaterRun run(plain);
  water::EventQueue& queue = run.solver.events();
  OscInput input(run.definition.as<WaterCase>(), queue);
  const auto hear = [&](const std::string& text) {
    const std::vector<char> packet(text.begin(), text.end());
    const std::int64_t before = queue.counts().accepted + queue.counts().dropped();
    input.hear({packet.data(), packet.size()}, "");
    return queue.counts().accepted + queue.counts().dropped() - before;
  };
  hear(bundle);
  const water::Event heard = queue.take(0)[0];
  EXPECT_THAT((std::array{heard.id, heard.place.x(), heard.place.y(), heard.power}),
              testing::ElementsAre(7, 0.5, 0.25, 1));

  for (std::size_t at = 0; at < bundle.size(); ++at) {
    EXPECT_EQ(hear(bundle.substr(0, at)), at == 16 ? 0 : 1) << at;
    for (const char byte : "\xff\x04sbdT#"s)
      EXPECT_GE(hear(std::string(bundle).replace(at, 1, 1, byte)), 1);
  }
}

}  // namespace
}  // namespace wakeline::test
