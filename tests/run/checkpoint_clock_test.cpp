#include "wakeline/run/checkpoint_clock.hpp"

#include <gmock/gmock.h>

namespace wakeline {
namespace {

TEST(CheckpointClock, CostsUnderTwoPercentAndLosesUnderHalfOfTenMinutes) {
  for (const double cost : {0.001, 0.05, 1.0, 4.0}) {
    CheckpointClock clock(300e6 * cost);
    double spent = 0, saved = 0;
    for (double now = 0; now < 7200; now += 0.1) {
      if (clock.is_due(now)) {
        clock.written(now, now + cost);
        saved = now;
        now += cost;
        spent += cost;
      }
      ASSERT_LE(spent, 0.02 * now) << cost;
      ASSERT_LT(now - saved, 300) << cost;
    }
  }
}

}  // namespace
}  // namespace wakeline
