#include "wakeline/output/field_csv.hpp"
#include "wakeline/output/vtk.hpp"
#include "wakeline/run/lattice/lattice_engine.hpp"
#include "wakeline/studio/subject.hpp"

namespace wakeline::studio {
namespace {

class LatticeSubject final : public Subject {
 public:
  explicit LatticeSubject(LatticeEngine& engine)
      : engine_(engine), solver_(engine.solver()), model_(engine.model()) {}

  std::vector<Channel> channels() const override {
    std::vector<Channel> all;
    if (model_.change_metrics) all.push_back({"change", "", {{"ux"}, {"uy"}, {"density"}}});
    for (const lattice::Body& body : model_.bodies) {
      all.push_back({"bodies", body.name, {{"cd"}, {"cl"}}});
      if (!body.motion) continue;
      all.back().quantities.insert(all.back().quantities.end(),
                                   {{"offset_x", "m"}, {"offset_y", "m"}, {"angle", "degrees"}});
    }
    const std::vector<Channel::Quantity> flow{{"ux", "m/s"}, {"uy", "m/s"}, {"pressure", "Pa"}};
    for (const auto& probe : model_.probes) all.push_back({"probes", probe.name, flow});
    for (const auto& sensor : model_.sensors) all.push_back({"sensors", sensor.name, flow});
    return all;
  }

  std::vector<std::vector<double>> readings() const override {
    std::vector<std::vector<double>> all;
    if (model_.change_metrics) {
      const auto change =
          engine_.state().change.value_or(lattice::Inspection::Change{NAN, NAN, NAN});
      all.push_back({change.ux, change.uy, change.density});
    }
    const lattice::Readings& now = solver_.readings();
    for (std::size_t n = 0; n < now.bodies.size(); ++n) {
      const BodyQuantity::Values load = BodyQuantity::of(model_, now.bodies[n]);
      all.push_back({load[BodyQuantity::cd], load[BodyQuantity::cl]});
      if (!model_.bodies[n].motion) continue;
      all.back().insert(all.back().end(),
                        {load[BodyQuantity::offset_x], load[BodyQuantity::offset_y],
                         MotionQuantity::angle_of(now.bodies[n])});
    }
    for (const auto* points : {&now.probes, &now.sensors}) {
      for (const auto& point : *points)
        all.push_back({point.velocity.x(), point.velocity.y(), point.pressure});
    }
    return all;
  }

  std::vector<Pose> poses() const override {
    std::vector<Pose> all;
    if (solver_.plan().moving.bodies.empty()) return all;
    std::ranges::transform(solver_.shapes(), std::back_inserter(all), &Shape::pose);
    return all;
  }

  Grid2 plane(const View& /*view*/) const override { return model_.grid; }

  Samples sample(const View& /*view*/, const Window& window) override {
    auto [ux, uy, pressure] = solver_.glance(window, solver_.hydrostatic());
    Samples samples{model_.grid.spacing, window};
    samples.fields.push_back({"ux", std::move(ux)});
    samples.fields.push_back({"uy", std::move(uy)});
    samples.fields.push_back({"pressure", std::move(pressure)});
    return samples;
  }

  std::filesystem::path write_vtk(std::filesystem::path stem) override {
    write<VtkWriter>(stem.replace_extension("vti"));
    return stem;
  }

  void write_csv(const std::filesystem::path& file, const View& /*view*/) override {
    write<FieldCsvWriter>(file);
  }

 private:
  template <class Writer>
  void write(const std::filesystem::path& file) const {
    Writer writer(file, model_.grid, model_.precision);
    solver_.scan([&](const FlowRow& row) { writer.add(row); });
    writer.finish();
  }

  const LatticeEngine& engine_;
  const lattice::Solver& solver_;
  const lattice::Model& model_;
};

}  // namespace

std::unique_ptr<Subject> make_lattice_subject(Engine& engine) {
  return std::make_unique<LatticeSubject>(dynamic_cast<LatticeEngine&>(engine));
}

}  // namespace wakeline::studio
