// Mistakes that the schema finds, and the ways of typing a case that it accepts.

#include <fmt/format.h>

#include "case/cases.hpp"
#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::test {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

TEST(CaseText, GivesFileLineColumnCauseAndRemedy) {
  EXPECT_EQ(refusal(edited("spacing", "spaceing")),
            "tunnel.toml:8:1: error: unknown key domain.spaceing\n  help: did you mean spacing?");
  EXPECT_THAT(refusal(edited("0.2\n", "0,2\n")), says("tunnel.toml:19:", "not valid TOML"));
  EXPECT_THAT(refusal(tunnel_text + "diameter = 1"), says(":20:", "once"));
}

TEST(CaseText, ChecksFormatAndSolverBeforeAnyOtherKey) {
  EXPECT_THAT(refusal(edited("format = 1\n", "")), says("needs format", "which is 1"));
  EXPECT_THAT(refusal(""), says("needs format"));
  EXPECT_THAT(refusal(edited("format = 1", "format = 2\nnovelty = 1")), says(":1:10:", "newer"));
  EXPECT_THAT(refusal(edited("\"lattice\"", "\"water\"")), says("fluid is for solver"));
}

TEST(CaseText, SuggestsWhatWasMeant) {
  EXPECT_THAT(refusal(edited("density", "Density")), says("did you mean density?"));
  EXPECT_THAT(refusal(edited("kinematic_", "")), says("dynamic_viscosity or kinematic_viscosity?"));
  EXPECT_THAT(refusal(edited("center", "centre")), says("did you mean center?"));
  EXPECT_THAT(refusal(edited("x_max", "xmax")), says("did you mean x_max?"));
  EXPECT_THAT(refusal(edited("[time]", "[tiem]")), says("did you mean time?"));
  EXPECT_THAT(refusal(edited("[domain]\n", "")), says("fluid.size", "under [domain]"));
  EXPECT_THAT(refusal(tunnel_text + "precision = 'double'"), says("top of the file"));
  EXPECT_THAT(refusal(edited("diameter", "radius")), says("body.post.radius", "diameter"));
  EXPECT_THAT(refusal(edited("circle", "cirlce")), says(":17:9:", "did you mean \"circle\"?"));
  EXPECT_THAT(refusal(edited("[body.post]", "[body]")), says("[body.NAME]"));
  EXPECT_THAT(refusal(edited("[body.post]", "[[body]]")), says("[body.NAME]"));
  EXPECT_THAT(refusal(edited("{ type = \"wall\" }", "\"wall\"")), says("y_min = { type = "));
}

TEST(CaseText, ChecksTypesAndRanges) {
  EXPECT_THAT(refusal(edited("2.0", "\"2\"")), says(":4:11:", "must be a number", "quotes"));
  EXPECT_THAT(refusal(edited("2.0", "nan")), says("fluid.density = nan is not finite"));
  EXPECT_THAT(refusal(edited("2.0", "0")), says("out of range", "above 0"));
  EXPECT_THAT(refusal(edited("2.0", "1e300")), says("too large"));
  EXPECT_THAT(refusal(edited("1.0]", "inf]")), says(":7:14:", "not finite"));
  EXPECT_THAT(refusal(edited("1.0]", "1.0, 1.0, 1.0]")), says("two or three numbers", "list of 4"));
  EXPECT_THAT(refusal(edited("0.5]", "0.5, 0.5]")), says("two numbers", "list of 3"));
  EXPECT_THAT(refusal_with({"domain.cells=200.5"}), says("whole number"));
  EXPECT_THAT(refusal_with({"lattice.speed=0.3"}), says("from 0.0001 to 0.09"));
  EXPECT_THAT(refusal_with({"output.tracers=100001"}), says("from 0 to 100000"));
  EXPECT_THAT(refusal_with({"output.pictures=[]"}), says("empty"));
  EXPECT_THAT(refusal_with({"time.steps=9000000000000000000"}), says("out of range"));
  EXPECT_THAT(refusal_with({"time.end=1e20"}), says("steps", "use 250000000 or less"));
  EXPECT_EQ(refusal_with({"lattice.speed=0.09000000000000001", "domain.cells=200.0"}), "accepted");
}

TEST(CaseText, ChecksWhichKeysGoTogether) {
  EXPECT_THAT(refusal(edited("end", "steps = 1\nend")), says("both end and steps"));
  EXPECT_THAT(refusal(edited("end = 1.0", "")), says(":14:", "time needs end or steps"));
  EXPECT_THAT(refusal(edited("speed = 2.0", "profile = 'uniform'")), says("speed or velocity"));
  EXPECT_THAT(refusal(edited("circle", "ellipse")),
              says(":19:1:", "is for shape = \"circle\" or \"sphere\", not \"ellipse\""));
  EXPECT_THAT(refusal_with({"boundary.x_max.speed=1"}), says("is for type = \"inlet\""));
  EXPECT_THAT(refusal_with({"boundary.x_max.scheme=bounce-back"}), says("non-reflecting"));
  EXPECT_THAT(refusal_with({"force.f={acceleration=[1,0], size=[1,1]}"}), says("needs center"));
}

TEST(CaseText, AcceptsFilesAsEditorsSaveThem) {
  const std::string windows = std::regex_replace(tunnel_text, std::regex("\n"), "\r\n");
  EXPECT_EQ(parse_case("\xEF\xBB\xBF" + windows, "a.toml").resolved, tunnel().resolved);
  EXPECT_THAT(refusal(std::string("\xFF\xFE"
                                  "f\0o\0",
                                  6)),
              says("UTF-16", "save it as UTF-8"));
  EXPECT_THAT(refusal("# Sch\xE4"
                      "fer\n" +
                      tunnel_text),
              says(":1:", "save the file as UTF-8"));
  EXPECT_THAT(refusal(edited("\n", "\r")), says("CR alone"));
  EXPECT_THAT(refusal(edited(" = 1", "\u00A0= 1")), says(":1:7:", "no-break space"));
  EXPECT_THAT(refusal("```toml\n" + tunnel_text), says("Markdown"));
  EXPECT_THAT(refusal(tunnel_text + "naca = 0012"), says("\"0012\""));
  EXPECT_THAT(refusal(edited("post", "Düse")), says(":16:", "quotes"));
}

TEST(CaseText, KeepsNamesSafe) {
  const auto named = [](const std::string& name) {
    return refusal(edited("post", "'" + name + "'"));
  };
  for (const char* name : {"Düse", "圆柱", "a-b.c d", "_1"}) EXPECT_EQ(named(name), "accepted");
  for (const char* name :
       {"", "..", "../a", "a/b", "a\\b", "=A1", "-a", "a ", "a,b", "a／b", "*"}) {
    EXPECT_THAT(named(name), says("cannot name a body")) << name;
  }
  EXPECT_EQ(named(repeated("a", 64)), "accepted");
  EXPECT_THAT(named(repeated("a", 65)), says("64 bytes"));
  EXPECT_THAT(refusal_with({"probe.\xE4.at=[1,1]"}), says("cannot name a probe"));
  EXPECT_THAT(refusal_with({"probe.Öl.at=[1,1]", "probe.öl.at=[1,1]"}), says("letter case"));
}

TEST(CaseText, RefusesWhatIsPastItsLimits) {
  EXPECT_THAT(refusal(std::string((4 << 20) + 1, ' ')), says("the limit is 4194304"));
  for (const std::string& deep :
       {repeated("a.", 100'000) + "a = 1", "a = " + repeated("[", 100'000),
        "[" + repeated("'a'.", 100'000) + "a]",
        "a = \"\"\"x\"\"\"\"\n" + repeated("\"#\".", 100'000) + "a = 1"}) {
    EXPECT_THAT(refusal(deep), says("nested over 16 deep"));
  }
  EXPECT_THAT(refusal(repeated("[[a]]\n", 50'001)), says(":50001:", "over 50000 keys"));
  EXPECT_EQ(refusal(tunnel_text + "# " + repeated("[.", 100)), "accepted");

  std::string probes;
  for (int i = 0; i < 1024; ++i) probes += fmt::format("[probe.p{}]\nat = [1, 1]\n", i);
  EXPECT_EQ(refusal(tunnel_text + probes), "accepted");
  EXPECT_THAT(refusal(tunnel_text + probes, {"probe.more.at=[1,1]"}), says("limit is 1024"));
}

TEST(CaseOverride, RemovesAlternatives) {
  EXPECT_EQ(tunnel({"domain.cells=100"}).as<LatticeCase>().model.grid.spacing, 0.02);
  EXPECT_EQ(tunnel({"time.steps=5", "time.end=0.5"}).timing.steps, 2000);
  const Case result = tunnel({"boundary.x_min.profile=parabolic", "boundary.x_min.velocity=[3,0]"});
  EXPECT_EQ(result.as<LatticeCase>().model.boundaries[0].velocity({0, 0}, 0), (Vec2{3, 0}));
}

TEST(CaseOverride, AppliesAWildcardToTheNamesThatHaveTheKey) {
  const auto bodies =
      tunnel({"reference.length=1", "body.box={shape=rectangle, size=[0.2,0.2], center=[1,0.5]}",
              "body.*.diameter=0.4", "body.*.angular_velocity=3", "body.*.angle=90"})
          .as<LatticeCase>()
          .model.bodies;
  EXPECT_DOUBLE_EQ(bodies[0].shape.bounds().size().x(), 0.4);
  EXPECT_EQ(bodies[0].angular_velocity({}, 0), 3);
  EXPECT_EQ(bodies[1].outline().pose().angle, radians(90));
  EXPECT_THAT(refusal_with({"body.*.chord=1"}), says("--set body.*.chord=1: error: nothing"));
  EXPECT_THAT(refusal_with({"probe.*.at=[1,1]"}), says("nothing"));
}

TEST(CaseOverride, NeedsNoQuotes) {
  const Case bare = tunnel({"body.f={shape=airfoil, naca=2412, chord=0.2, center=[1,0.5]}",
                            "initial.velocity=[min(x,y),0]", "probe.a b.at = [1, 1]"});
  const Case quoted = tunnel({"body.f={shape='airfoil', naca='2412', chord=0.2, center=[1,0.5]}",
                              "initial.velocity=['min(x,y)',0]", "\"probe\".'a b'.at=[1,1]"});
  EXPECT_EQ(bare.resolved, quoted.resolved);
}

TEST(CaseOverride, IsBlamedForItsOwnMistakes) {
  for (const char* set :
       {"domain.spacing", "=1", "domain..cells=1", "domain.cells=", "domain.spacing=1cm",
        "domain.spacin=1", "domian.cells=1", "fluid.density.x=1", "fluid.density=-1", "time=3",
        "lattice.collision=mrt", "domain.spacing=0.2", "body.post.center=[5,5]",
        "body.post.shape=ellipse", "body.post.diameter=200", "initial.velocity=[1+,0]",
        "fluid.density=1\nx=2"}) {
    EXPECT_THAT(refusal_with({set}), ::testing::StartsWith(fmt::format("--set {}: error:", set)));
  }
  EXPECT_THAT(refusal_with({repeated("a.", 10'000) + "a=1"}), says("not a dotted key"));
  EXPECT_THAT(refusal_with({"time.end=" + repeated("[", 10'000)}), says("nested"));
}

}  // namespace
}  // namespace wakeline::test
