#include "wakeline/lattice/case/lattice_case.hpp"

#include <fmt/format.h>

#include "wakeline/lattice/case/actuation.hpp"
#include "wakeline/lattice/case/advice.hpp"
#include "wakeline/lattice/case/boundaries.hpp"
#include "wakeline/lattice/case/clearance.hpp"
#include "wakeline/lattice/case/drag_axis.hpp"
#include "wakeline/lattice/case/motions.hpp"
#include "wakeline/lattice/case/numerics.hpp"
#include "wakeline/lattice/case/placement.hpp"
#include "wakeline/lattice/case/records.hpp"
#include "wakeline/lattice/case/refinement.hpp"
#include "wakeline/lattice/case/resolution.hpp"
#include "wakeline/lattice/case/sampling.hpp"
#include "wakeline/lattice/case/scales.hpp"
#include "wakeline/lattice/case/solids.hpp"
#include "wakeline/lattice/case/sound.hpp"
#include "wakeline/lattice/case/springs.hpp"
#include "wakeline/lattice/case/stream.hpp"
#include "wakeline/lattice/case/validity.hpp"
#include "wakeline/lattice/engine/lattice_scene.hpp"
#include "wakeline/schema/common_keys.hpp"
#include "wakeline/schema/conform.hpp"
#include "wakeline/schema/domain.hpp"
#include "wakeline/schema/shapes.hpp"
#include "wakeline/schema/timing.hpp"

namespace wakeline::cases {
namespace {

/// Reads one part of a case after another. A mistake stops only the checks that build on its part.
class LatticeReader {
 public:
  LatticeReader(Node& root, const Schema& schema, const Folder& folder, double memory,
                Faults& faults)
      : root_(root),
        schema_(schema),
        folder_(folder),
        memory_(memory),
        faults_(faults),
        inputs_(folder, case_.inputs) {}

  Case read() {
    const bool is_stream = root_.find("stream") != nullptr,
               has_speed =
                   conforms({"reference"}) && root_.at("reference").find("speed") != nullptr;
    if (is_stream) open_stream();
    if (!conforms({"domain"})) faults_.report();
    if (!faults_.passes([&] { model_.grid = read_grid(root_.at("domain")); })) faults_.report();
    const bool has_sides = conforms({"boundary"}) && faults_.passes([&] {
      model_.boundaries = read_boundaries(root_.at("boundary"), model_.grid);
    });
    const bool has_start = conforms({"initial"}) && faults_.passes([&] { read_initial(); });
    const bool has_bodies = is_stream || read_bodies();
    const bool has_scales = has_sides && has_bodies && conforms({"fluid", "reference"}) &&
                            faults_.passes([&] { read_scales(root_, model_); });
    const bool has_method =
        has_start && conforms({"precision", "lattice", "time", "output", "line", "plane"});
    if (has_method) read_method();
    if (!root_.at("refine").children.empty() &&
        !(has_sides && has_bodies && conforms({"refine"}) &&
          faults_.passes([&] { read_refinement(root_, model_); })))
      faults_.report();
    if (is_stream) check_layout(root_, model_);
    if (!check_resolution(root_, model_, memory_, case_.warnings, faults_)) faults_.report();
    const bool has_parts = place_in_domain() && has_bodies;
    if (has_scales && has_method) faults_.passes([&] { read_run(has_parts); });
    faults_.report();
    if (model_.bodies.empty()) refuse_mean_tolerance(root_.at("time"), "use time.steady_tolerance");
    advise();
    case_.discretisation = Case::Discretisation::of(model_.grid, model_.grid.bounds().size(),
                                                    model_.units().time, model_);
    case_.discretisation.cells.resize(model_.dimensions());
    case_.discretisation.size.resize(model_.dimensions());
    case_.discretisation.finest_level = model_.finest_level();
    case_.discretisation.cell_updates = model_.cell_updates();
    // These follow the stream, also if that is changed in the recorded case.
    if (is_stream) root_.at("boundary").children.clear();
    if (is_stream && !has_speed) root_.at("reference").erase("speed");
    return std::move(case_);
  }

 private:
  bool conforms(std::initializer_list<const char*> keys) const {
    return std::ranges::all_of(keys, [&](const char* key) {
      return root_.find(key) != nullptr && !root_.at(key).is_faulty;
    });
  }

  /// Reads the bodies, and writes the tables that [stream] stands for.
  void open_stream() {
    faults_.report();
    model_.grid = open_space(root_, dimensions_of(root_, schema_));
    if (!read_bodies()) faults_.report();
    complete_stream(root_, model_, case_.chosen_keys);
    conform(root_, schema_);
    model_.precision = precision_of(root_);
    lay_out_stream(root_, with_ranges(), memory_, case_);
    conform(root_, schema_);
  }

  /// The model, with the motions of its bodies read on the finest level.
  lattice::Model with_ranges() const {
    Node root = root_;
    Case trial = case_;
    lattice::Model& model = trial.as<LatticeCase>().model;
    model.grid.spacing = wanted_spacing(root, model);
    model.lattice_speed =
        std::min(usual_lattice_speed / 5, root.at("lattice").number_or("speed", 1));
    trial.timing = read_timing(root.at("time"), model.units().time, trial.warnings);
    if (root.at("time").find("steps") != nullptr) {
      // They are the coarsest level's, whose cells are at most two of a body's widths.
      const double longest_step = 2 * model.reference_length / model.reference_speed *
                                  root.at("lattice").number_or("speed", usual_lattice_speed);
      trial.timing.steps *= std::llround(std::ceil(longest_step / model.units().time));
    }
    InputReader inputs(folder_, trial.inputs);
    DrivenSpeeds speeds;
    read_motions(root.at("body"), inputs, trial, speeds);
    model.grid = model_.grid;
    return std::move(model);
  }

  /// Whether all the tables of a kind are sound, and pass.
  bool for_each(const char* kind, const std::function<void(Node&)>& read) {
    Node& tables = root_.at(kind);
    bool all = !tables.is_faulty;
    for (Node& table : tables.children) {
      if (tables.kind == Node::Kind::table && !table.is_faulty)
        all = faults_.passes([&] { read(table); }) && all;
    }
    return all;
  }

  void read_method() {
    read_numerics(root_, case_);
    model_.change_metrics = root_.at("output").at("change_metrics").boolean ||
                            root_.at("time").find("steady_tolerance") != nullptr;
    faults_.passes([&] {
      model_.mean_banks = !keeps_mean_fields(root_) ? 0 : model_.stream ? 2 : 1;
    });
  }

  bool read_bodies() {
    BodyReader bodies(inputs_, model_.grid);
    return for_each("body", [&](Node& table) {
      lattice::Body body = bodies.read(table);
      body.motion = declared_motion(table, body);
      if (const Node* motion = table.find("motion"))
        model_.has_weighty_bodies |=
            motion->at("type").text == "spring" || motion->at("type").text == "free";
      model_.bodies.push_back(std::move(body));
    });
  }

  void read_initial() {
    Node& initial = root_.at("initial");
    Node* path = initial.find("checkpoint");
    if (path == nullptr) {
      model_.initial_velocity = initial.at("velocity").vector_formula();
      return;
    }
    case_.initial_checkpoint = {folder_.locate(*path), path->where()};
    path->text = initial_checkpoint_copy;
    if (std::ranges::any_of(model_.boundaries, [](auto& side) { return side.ramp > 0; })) {
      case_.warnings.emplace_back(
          "time starts again from 0, so a ramp will first stop the flow of initial.checkpoint; set "
          "it to 0");
    }
  }

  bool place_in_domain() {
    bool are_inside = true;
    for (const lattice::Body& body : model_.bodies) {
      are_inside = faults_.passes([&] {
        check_place(root_.at("body").at(body.name), body, model_.grid);
      }) && are_inside;
    }
    const Vec3 size = root_.at("domain").at("size").vector3();
    for_each("probe", [&](const Node& table) {
      model_.probes.push_back(read_probe(table, model_, size, case_.warnings));
    });
    const bool has_sensors = for_each("sensor", [&](const Node& table) {
      model_.sensors.push_back(read_sensor(table, model_, case_.warnings));
    });
    const bool has_forces = for_each("force", [&](const Node& table) {
      model_.forces.push_back(read_force(table, model_.grid));
    });
    return are_inside && has_sensors && has_forces;
  }

  /// What depends on the time step. It is read once to choose that, and once with it.
  static DrivenSpeeds read_course(Node& root, InputReader& inputs, Case& result) {
    lattice::Model& model = result.as<LatticeCase>().model;
    result.timing =
        read_timing(root.at("time"), model.units().time, result.warnings, model.stream.has_value());
    const double duration = double(result.timing.steps) * model.units().time;
    DrivenSpeeds speeds;
    check_velocities(root, model, duration, speeds);
    read_actuation(root.at("body"), model, duration, speeds, result.warnings);
    read_motions(root.at("body"), inputs, result, speeds);
    return speeds;
  }

  SpeedLimit needed_speed() const {
    if (!is_chosen(case_, "lattice.speed") && !is_chosen(case_, "lattice.collision")) return {};
    Node root = root_;
    Case trial = case_;
    InputReader inputs(folder_, trial.inputs);
    const DrivenSpeeds speeds = read_course(root, inputs, trial);
    return needed_lattice_speed(trial, speeds);
  }

  void read_run(bool has_parts) {
    read_load_axes(root_, model_);
    if (has_parts) read_reference_area(root_, model_);
    const bool has_hope = !model_.is_plane() || !is_chosen(case_, "lattice.collision") ||
                          faults_.passes([&] { refuse_if_hopeless(root_, model_, memory_); });
    choose_numerics(root_, needed_speed(), case_);
    if (has_hope) faults_.passes([&] { check_relaxation_time(root_, model_, memory_); });

    for (const DrivenSpeed& driven : read_course(root_, inputs_, case_))
      faults_.passes([&] { check_speed(driven, model_, case_.warnings); });
    for (std::size_t i = 0; i < model_.bodies.size(); ++i) {
      faults_.passes([&] {
        if (!model_.bodies[i].motion) return;
        check_periods(root_.at("body").children[i],
                      model_.on_level(model_.level_of(model_.bodies[i])), model_.bodies[i],
                      case_.as<LatticeCase>().motions[i]);
      });
    }
    read_refinement(root_, model_);
    if (has_parts) check_clearance(root_, model_, double(case_.timing.steps) * model_.units().time);

    if (!case_.timing.finds_window) model_.mean_banks = std::min(model_.mean_banks, 1);
    case_.output = read_records(root_, model_);
    read_pictures(root_, flow_scales(model_), case_.output);
  }

  void advise() {
    std::vector<lattice::Model> levels;
    for (int level = 0; level <= model_.finest_level(); ++level)
      levels.push_back(model_.on_level(level));
    warn_of_fast_cells(levels.back(), case_.warnings);
    warn_of_resonance(root_.at("body"), case_);
    warn_of_blockage(model_, case_.warnings);
    warn_of_long_steps(model_, case_.warnings);
    warn_of_thin_boundary_layer(levels.back(), case_.warnings);
    const double stream =
        std::max(model_.reference_speed,
                 fastest_inflow(model_, double(case_.timing.steps) * model_.units().time));
    for (const lattice::Body& body : model_.bodies)
      case_.validities.push_back(
          validity_of(body, levels[model_.level_of(body)],
                      std::max(stream, body.motion ? body.motion->path_speed : 0)));
  }

  Node& root_;
  const Schema& schema_;
  const Folder& folder_;
  double memory_;
  Faults& faults_;
  Case case_{.part = LatticeCase()};
  lattice::Model& model_ = case_.as<LatticeCase>().model;
  InputReader inputs_;
};

}  // namespace

Case compile_lattice_case(Node& root, const Schema& schema, const Folder& folder, double memory,
                          Faults& faults) {
  return LatticeReader(root, schema, folder, memory, faults).read();
}

}  // namespace wakeline::cases
