#include <gmock/gmock.h>

#include "host_launcher/host_device.hpp"
#include "wakeline/examples/examples.hpp"
#include "wakeline/run/engine.hpp"
#include "wakeline/run/field_set.hpp"

namespace wakeline {
namespace {

struct LesserDevice final : exec::HostDevice {
  double capacity() const override { return bytes; }
  std::string why_no_fft() const override { return lack; }
  Memory allocate(std::size_t size) override {
    allocated += double(size);
    return HostDevice::allocate(size);
  }
  Memory allocate_staging(std::size_t size) override { return HostDevice::allocate(size); }

  double bytes = 1e9, allocated = 0;
  std::string lack;
};

class DeviceFitness : public testing::Test {
 protected:
  std::unique_ptr<Engine> start(const Case& definition, bool insists = false) const {
    return make_engine(definition, {.device = device, .insists_on_device = insists});
  }

  const std::shared_ptr<LesserDevice> device = std::make_shared<LesserDevice>();
  const Case cavity = example("cavity").read({"domain.cells=32", "fluid.reynolds=10"});
  const Case vortices = example("taylor-green").read({"domain.cells=8"});
};

TEST_F(DeviceFitness, WithoutFftOnlyWindGoesToTheCpu) {
  device->lack = "cuFFT is missing";
  EXPECT_EQ(start(cavity)->execution().device, device);
  const auto wind = start(vortices);
  EXPECT_EQ(wind->execution().device, nullptr);
  EXPECT_THAT(wind->warnings(), testing::Contains("the run uses the CPU, since cuFFT is missing"));
  EXPECT_THROW(start(vortices, true), InputError);
}

TEST_F(DeviceFitness, AGridThatIsTooLargeForItGoesToTheCpuOrIsRefused) {
  device->bytes = 0.9 * cavity.memory_bytes();
  EXPECT_EQ(start(cavity)->execution().device, nullptr);
  EXPECT_THAT([&] { start(cavity, true); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("the grid needs")));
  EXPECT_EQ(device->allocated, 0);
}

TEST_F(DeviceFitness, LeftToChooseItSparesItTheCasesThatAreQuickerOnTheCpu) {
  const auto is_used_for = [&](const Case& definition) {
    return make_engine(definition, {.device = device, .spares_device = true})->execution().device !=
           nullptr;
  };
  EXPECT_FALSE(is_used_for(cavity));
  EXPECT_FALSE(is_used_for(vortices));
  EXPECT_FALSE(is_used_for(example("cylinder").read())) << "many cells, but in small patches";
  EXPECT_TRUE(is_used_for(example("cavity").read({"domain.cells=320"})));
  EXPECT_TRUE(is_used_for(example("taylor-green").read({"domain.cells=32"})));
}

TEST_F(DeviceFitness, EachSolverTakesAboutTheMemoryThatWasChecked) {
  for (const Case& definition : {example("cavity").read({"domain.cells=256"}),
                                 example("taylor-green").read({"domain.cells=32"}),
                                 example("floor").read({"domain.cells=240"})}) {
    device->allocated = 0;
    const auto engine = start(definition);
    if (definition.is_for_display) engine->fields().paint(engine->fields().painted_size());
    const double checked = definition.memory_bytes() + definition.kind->buffer_bytes(definition);
    EXPECT_NEAR(device->allocated / checked, 1, 0.2) << definition.solver();
  }
}

}  // namespace
}  // namespace wakeline
