#pragma once

#include "wakeline/water/engine/tuio.hpp"

namespace wakeline {

/// Makes events of OSC packets: Wakeline's own messages, and TUIO's. Any thread may call it.
class OscInput {
 public:
  /// Both must outlive it.
  OscInput(const WaterCase& definition, water::EventQueue& queue)
      : inbox_(queue), trackers_(definition, inbox_) {}

  void hear(std::string_view packet, std::string_view host);
  /// Queues what the TUIO trackers have to tell this step.
  void prepare_step(std::int64_t step);
  /// As TuioTrackers'.
  void disown(std::vector<double> ids);
  /// As OscInbox's.
  std::vector<std::string> take_complaints();

 private:
  void hear_event(const OscMessage& message);

  std::mutex mutex_;
  OscInbox inbox_;
  TuioTrackers trackers_;
};

}  // namespace wakeline
