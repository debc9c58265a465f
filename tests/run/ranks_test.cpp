#include "wakeline/exec/ranks.hpp"

#include <gmock/gmock.h>

#include "wakeline/core/error.hpp"

namespace wakeline {
namespace {

// The end-to-end tests also run this under mpirun.
TEST(Ranks, AllThrowWhatTheRootThrew) {
  const exec::Launch launch;
  const InputError refusal({"case.toml", 3, 7}, "the cause", "the remedy");
  EXPECT_THAT([&] { launch.ranks().on_root([&] { throw InputError(refusal); }); },
              testing::ThrowsMessage<InputError>(testing::StrEq(refusal.what())));
  EXPECT_THAT([&] { launch.ranks().on_root([] { throw Error("the disk is full"); }); },
              testing::ThrowsMessage<Error>(testing::StrEq("the disk is full")));
}

}  // namespace
}  // namespace wakeline
