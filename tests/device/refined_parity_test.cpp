#include <gmock/gmock.h>

#include "device/on_a_device.hpp"
#include "run/refined_cases.hpp"
#include "wakeline/run/field_files.hpp"

namespace wakeline::test {
namespace {

class RefinedParity : public OnADevice {};

TEST_P(RefinedParity, FieldsAndReadingsMatchTheCpus) {
  for (const Settings& flow : {busy_plane, busy_space}) {
    const Case definition = square(flow + Settings{"precision=double"});
    LatticeEngine cpu(definition, {}), device(definition, execution_);
    cpu.run(12);
    device.run(12);
    for (int patch = 0; patch < cpu.solver().patch_count(); ++patch) {
      EXPECT_THAT(read_field(device.fields(), "uy", patch).values,
                  testing::Pointwise(testing::DoubleNear(1e-11),
                                     read_field(cpu.fields(), "uy", patch).values));
    }
    for (std::size_t channel = 0; channel < cpu.readings().size(); ++channel) {
      EXPECT_THAT(device.readings()[channel],
                  testing::Pointwise(testing::DoubleNear(1e-8), cpu.readings()[channel]));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Device, RefinedParity, testing::Values("host", "cuda"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace wakeline::test
