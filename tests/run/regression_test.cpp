// Results that the program itself once gave. They show that nothing changed, not that it is right.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "wakeline/app/solvers.hpp"
#include "wakeline/lattice/engine/lattice_engine.hpp"
#include "wakeline/run/run_case.hpp"

namespace wakeline {
namespace {

TEST(Regression, ACaseThatNamesItsMethodKeepsItsBits) {
  if (exec::default_instruction_set() == exec::InstructionSet::baseline)
    GTEST_SKIP() << "without fused multiply-add, the last bits are others";
  constexpr std::string_view text = R"(
    format = 1
    solver = "lattice"
    fluid = { density = 1, reynolds = 40 }
    domain = { size = [6, 5], spacing = 0.05, periodic = ["x", "y"] }
    reference = { speed = 1, length = 1 }
    lattice = { speed = 0.05, collision = "trt", walls = "interpolated" }
    initial.velocity = [1, 0]
    time = { end = 2 }
    body.cylinder = { shape = "circle", center = [3.013, 2.52], diameter = 1 }
  )";
  for (const auto& [spin, hash] :
       {std::pair{0.0, 0x3f980e5be6c02496U}, {1.5, 0x3d520ecffd471199U}}) {
    const std::vector overrides{fmt::format("body.cylinder.angular_velocity={}", spin)};
    LatticeEngine engine(parse_case(text, "box.toml", overrides), {});
    run_to_end(engine);
    EXPECT_EQ(engine.state_hash(), hash) << "spin " << spin;
  }
}

}  // namespace
}  // namespace wakeline
