#pragma once

#include "wakeline/schema/inputs.hpp"
#include "wakeline/wind/turbine/deck.hpp"
#include "wakeline/wind/turbine/turbine.hpp"

namespace wakeline::cases {

/// What a case must know of an OpenFAST deck before OpenFAST has read it.
struct DeckFacts {
  struct Value {
    double number = 0;
    Location where;
  };

  std::shared_ptr<const turbine::Deck> deck;
  Value time_step, air_density, rotor_speed;  ///< the last in rad/s
  Value tower_drag, tower_shadow;
  std::optional<Value> last_wave;   ///< the time at which measured waves end
  std::optional<double> last_time;  ///< its own TMax, if any of its modules sizes arrays by that
  std::optional<Location> offshore_part;  ///< the first switch for the sea, a support or moorings
  std::optional<Value> own_yaw_from;      ///< the time from which the deck may turn its nacelle
  bool tower_feels_wind = false;
  double radius = 0, yaw = 0;
  double overhang = 0, hub_height = 0, tilt = 0;  ///< the first is level, from the tower's axis
  double tower_height = 0;
  double tower_drag_width = 0;  ///< the mean of its drag coefficient times its diameter
};

/// Reads a deck and every file that it names, and makes their copies name each other.
class DeckReader {
 public:
  explicit DeckReader(InputReader& inputs) : inputs_(inputs) {}

  /// Throws InputError, also for a deck that cannot be coupled.
  DeckFacts read(Node& path);

 private:
  struct File {
    std::filesystem::path origin;
    std::vector<std::size_t> named;
  };
  class Text;

  std::size_t load(Node& path, int depth, bool names_others = true);
  std::optional<std::string> load_named(std::size_t by, const turbine::DeckEntry& value,
                                        bool is_root, int depth);
  void read_last_times(std::size_t number, DeckFacts& facts) const;
  void read_yawing(std::size_t number, DeckFacts& facts) const;
  void collect(std::size_t number, turbine::Files& files) const;
  Text text_of(std::size_t number) const;
  std::size_t number_named_by(std::size_t number, const char* key) const;
  Text named_by(std::size_t number, const char* key) const;

  InputReader& inputs_;
  std::map<std::size_t, File> files_;  ///< by the number of the input
  std::map<std::size_t, DeckFacts> decks_;
  std::size_t bytes_ = 0;
};

}  // namespace wakeline::cases
