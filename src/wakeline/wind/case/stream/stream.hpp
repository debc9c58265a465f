#pragma once

#include "wakeline/wind/case/turbines/survey.hpp"
#include "wakeline/wind/inflow/stream_inflow.hpp"

namespace wakeline::cases {

/// Turns a wind case's [stream] into a domain, its sides and an inflow. All throw InputError.
class StreamReader {
 public:
  /// Before the case's site is read.
  static void open(Node& root);

  /// Reads the wind, and writes the tables that the stream stands for.
  StreamReader(Node& root, const Folder& folder, InputReader& inputs, const Site& site,
               std::vector<std::string>& chosen_keys);

  /// Once the model has its mesh. It gains its sides and its first flow.
  wind::Stream fit_to(wind::Model& model, std::vector<std::string>& warnings) const;

 private:
  void read_wind(Node& table, InputReader& inputs);
  std::vector<RotorPlace> places() const;
  void check_domain(const wind::Model& model) const;
  void check_roughness(const wind::Model& model) const;

  Node& root_;
  std::vector<RotorPlace> rotors_;
  wind::Stream stream_;
  std::optional<wind::GustFile> file_;
};

}  // namespace wakeline::cases
