#pragma once

#include <functional>
#include <string>
#include <vector>

namespace wakeline {

/// A number that a solver publishes after every step. Its series, statistics, entry in the summary,
/// line in the table of results and chart all follow from this.
struct Quantity {
  enum Use {
    recorded = 0,  ///< in the series alone
    averaged = 1,
    printed = 2 | averaged,
    charted = 4 | averaged,  ///< in the studio
    shown = printed | charted
  };

  std::string name, unit;
  Use use;
  std::function<double()> read;
  bool has_frequency = false;  ///< which is measured
  bool has_interval = true;    ///< on its mean
  /// The length of the running mean that its spread is taken of, if its raw values have spikes.
  double smoothing_steps = 0;

  bool is(Use wanted) const { return (use & wanted) == wanted; }
};

/// One body, turbine, probe or the like. Its series is GROUP/NAME.csv or, with no name, GROUP.csv.
/// New quantities go last, so that a stored run without them can go on.
struct Channel {
  std::string group, name;
  std::vector<Quantity> quantities;
};

struct Channels {
  std::vector<std::string> groups;  ///< that the solver has, even if this case has none in them
  std::vector<Channel> stepped;     ///< read after every step
  /// Of the whole flow, at the multiples of `inspection_interval`. The kinetic energy comes first.
  Channel monitor;
  int inspection_interval;
  std::vector<Channel> live;  ///< only charted
};

}  // namespace wakeline
