#include "wakeline/run/variations.hpp"

#include <gmock/gmock.h>

#include "wakeline/app/study/varied_keys.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/lattice/case/lattice_case.hpp"

namespace wakeline::study {
namespace {

using testing::ElementsAre;

std::vector<std::vector<int>> cells_of_grids(const Case& given) {
  std::vector<std::vector<int>> cells;
  for (const Variation& grid : refinements(given, 3))
    cells.push_back(with_overrides(given, grid.overrides).cells());
  return cells;
}

TEST(Variations, GridsDivideTheDomainEvenIfTheCasesOwnDoesNot) {
  for (const char* spacing : {"domain.spacing=0.005", "domain.spacing=0.00625"}) {
    EXPECT_THAT(cells_of_grids(example("channel-cylinder").read({spacing})),
                ElementsAre(ElementsAre(440, 82), ElementsAre(660, 123), ElementsAre(880, 164)));
  }
  EXPECT_THAT(cells_of_grids(example("open-cylinder").read({"domain.size=[20.01, 14.029]"})),
              ElementsAre(ElementsAre(320, 224), ElementsAre(480, 336), ElementsAre(640, 448)));
}

TEST(Variations, WindKeepsItsCourantNumberAndItsStretching) {
  const Case given = example("hill").read();
  const Case fine = with_overrides(given, refinements(given, 3).back().overrides);
  EXPECT_DOUBLE_EQ(fine.time_step(), given.time_step() / 2);
  EXPECT_EQ(fine.timing.steps, 2 * given.timing.steps);
  EXPECT_NEAR(fine.cells()[2], 2 * given.cells()[2], 1);
}

TEST(Variations, AWiderDomainLeavesItsContentsInPlace) {
  const Case given =
      example("open-cylinder").read({"probe.p.at=[9, 7.5]", "boundary.y_min.type=wall"});
  const Case wide = with_overrides(given, given.kind->widenings(given, 2).back().overrides);
  const lattice::Model& model = wide.as<LatticeCase>().model;
  EXPECT_EQ(in_plane(model.grid.bounds().size()), (Vec2{80, 35}));
  EXPECT_EQ(model.grid.origin, (Vec3{-21, 0, 0}));
  EXPECT_EQ(model.bodies[0].pivot(), (Vec3{7, 7, 0}));
  EXPECT_EQ(model.probes[0].at, (Vec3{9, 7.5, 0}));
}

TEST(Variations, OnlyAnOpenStreamIsWidened) {
  for (const char* name : {"channel-cylinder", "cavity", "oscillating-cylinder"})
    EXPECT_THAT(cases::widenings(example(name).read(), 2), testing::IsEmpty()) << name;
}

std::vector<std::string> values_of(const std::string& text) {
  return parse_varied_keys(std::array{"key=" + text}).front().values;
}

TEST(VariedKeys, AreListsOrRanges) {
  EXPECT_THAT(values_of("0.1:0.3:0.1"), ElementsAre("0.1", "0.2", "0.3"));
  EXPECT_THAT(values_of("0.3:-0.15:-0.1"), ElementsAre("0.3", "0.2", "0.1", "0", "-0.1"));
  EXPECT_THAT(values_of("0012, 2412"), ElementsAre("0012", "2412"));
  EXPECT_THAT(values_of("[1, 2],'a,b',min(t, 1),t<1 ? 0 : 1"),
              ElementsAre("[1, 2]", "'a,b'", "min(t, 1)", "t<1 ? 0 : 1"));
  for (const char* bad : {"", "1,,2", "1,1", "1:2", "1:2:0", "1:1:0", "2:1:1", "0:1:1e-9", "1:2:x"})
    EXPECT_THROW(values_of(bad), InputError) << bad;
}

}  // namespace
}  // namespace wakeline::study
