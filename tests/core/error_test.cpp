#include "wakeline/core/error.hpp"

#include <gtest/gtest.h>

#include <type_traits>

namespace wakeline {
namespace {

static_assert(std::is_base_of_v<Error, InputError> && std::is_base_of_v<Error, DivergenceError>);

TEST(InputError, ReadsLikeACompilersMessage) {
  const InputError error({"cylinder.toml", 14, 9}, "too fast", "slow down");
  EXPECT_STREQ(error.what(), "cylinder.toml:14:9: error: too fast\n  help: slow down");
  EXPECT_EQ(error.where().line, 14);
  EXPECT_EQ(error.cause(), "too fast");
  EXPECT_EQ(error.remedy(), "slow down");
}

TEST(InputError, LeavesOutThePartsOfThePlaceThatAreUnknown) {
  EXPECT_STREQ(InputError({"a.dat", 3}, "c", "r").what(), "a.dat:3: error: c\n  help: r");
  EXPECT_STREQ(InputError({"a.dat"}, "c", "r").what(), "a.dat: error: c\n  help: r");
  EXPECT_STREQ(InputError({}, "c", "r").what(), "error: c\n  help: r");
}

TEST(InputError, KeepsBracesAsText) {
  EXPECT_STREQ(InputError({"{}"}, "{0}", "{").what(), "{}: error: {0}\n  help: {");
}

}  // namespace
}  // namespace wakeline
