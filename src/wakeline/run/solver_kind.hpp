#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "wakeline/exec/execution.hpp"
#include "wakeline/geometry/shape.hpp"
#include "wakeline/run/case.hpp"
#include "wakeline/schema/faults.hpp"
#include "wakeline/schema/schema.hpp"

namespace wakeline {

class Engine;
class Migration;
class StateReader;
struct Variation;

using Json = nlohmann::ordered_json;

/// The lines that `wakeline check` prints: a label and a value.
using Facts = std::vector<std::pair<std::string, std::string>>;

struct NamedShape {
  std::string name;
  Shape shape;
  bool is_hollow;
};

/// All that the program knows of a solver before it has an Engine. Every Case that it is given is
/// one that it has read.
class SolverKind {
 public:
  virtual ~SolverKind() = default;

  const cases::Schema& schema() const { return schema_; }
  /// The manual's page on its cases, in Markdown.
  virtual std::string reference_page() const = 0;

  /// `root` has been checked against the schema, with these `faults`. It gains the defaults that
  /// are worked out. Throws InputError.
  virtual Case read(cases::Node& root, const cases::Folder& folder, double memory,
                    cases::Faults& faults) const = 0;
  /// Throws InputError.
  virtual std::unique_ptr<Engine> start(Case definition,
                                        const exec::Execution& execution) const = 0;
  /// What each device needs for transfers, besides its share of the case's memory.
  virtual double buffer_bytes(const Case& given) const;
  virtual bool needs_fft() const { return false; }
  /// Whether a step has the work to outweigh a GPU's launches. It does not ask how many cores there
  /// are, as results must not depend on that.
  virtual bool gains_from_a_gpu(const Case& given) const;

  /// Opens what a run would, short of making the flow. Throws InputError.
  virtual Facts check(const Case& given) const = 0;
  /// What follows the number of steps as a run starts.
  virtual std::string flow_in_words(const Case& given) const;

  // Going on from an earlier run.

  /// Adds those of [time] and [output] that a resumed run must keep.
  virtual void add_settings(const cases::Node& root, std::span<const InputFile> inputs,
                            std::vector<Setting>& settings) const = 0;
  /// Throws InputError if the run that wrote the checkpoint was fed with other records.
  virtual void require_same_records(const Case& /*given*/, const StateReader& /*stored*/) const {}
  virtual const Migration& migration() const = 0;

  // Error bars.

  /// Adds what else changes when the spacing is `factor` times the case's.
  virtual void refine(const Case& /*given*/, const cases::Node& /*root*/, double /*factor*/,
                      Variation& /*variation*/) const {}
  /// The setting that a compressibility error grows with, if it has such an error.
  virtual std::optional<double> mach_setting(const Case& /*given*/) const { return {}; }
  /// The case at another value of that. Empty if it allows none.
  virtual std::optional<Variation> other_mach_number(const Case& given) const;
  /// With the open sides so far from the bodies that they err 2, 4, 8 ... times less, which is
  /// each one's size. Empty but for an open stream.
  virtual std::vector<Variation> widenings(const Case& given, int count) const;

  // The studio.

  /// The outlines that the page may draw and edit. A case in space has none.
  virtual std::vector<NamedShape> bodies(const Case& /*given*/) const { return {}; }
  /// Adds its `derived` numbers, and whatever else the page draws.
  virtual void describe(const Case& /*given*/, Json& /*description*/) const {}
  /// Switches on the readings that only the page charts.
  virtual void prepare_to_watch(Case& /*given*/) const {}
  /// Reads the file that a key names, with those that it names in turn.
  using FileReader = std::function<void(cases::Node& path)>;
  virtual FileReader file_reader(cases::InputReader& inputs) const {
    return [&inputs](cases::Node& path) { inputs.read(path, cases::max_input_bytes); };
  }
  /// `after`, which an edit made of `before`, with the values that follow others brought up to
  /// date.
  virtual std::string kept_up(std::string_view /*before*/, const std::string& after,
                              const cases::Folder& /*folder*/) const {
    return after;
  }

 protected:
  SolverKind(cases::SchemaFamily& family, std::string_view name, int dimensions,
             const cases::KeyGroups& keys)
      : schema_(family, name, dimensions, keys) {}

 private:
  cases::Schema schema_;
};

}  // namespace wakeline
