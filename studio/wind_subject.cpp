#include "wakeline/run/wind/slices.hpp"
#include "wakeline/run/wind/volumes.hpp"
#include "wakeline/studio/subject.hpp"
#include "wakeline/wind/coupling.hpp"

namespace wakeline::studio {
namespace {

class WindSubject final : public Subject {
 public:
  explicit WindSubject(const WindEngine& engine) : engine_(engine), model_(engine.model()) {}

  std::vector<Channel> channels() const override {
    std::vector<Channel> all = engine_.channels();
    for (Channel& channel : all) channel.quantities.resize(charted(channel));
    return all;
  }

  std::vector<std::vector<double>> readings() const override {
    auto all = channel_values(model_, engine_.solver().readings());
    for (std::size_t n = 0; n < all.size(); ++n) all[n].resize(charted(engine_.channels()[n]));
    return all;
  }

  Grid2 plane(const View& view) const override { return slice_of(view).grid(); }

  Samples sample(const View& view, const Window& window) override {
    using wind::Field;
    const Slice slice = slice_of(view);
    std::vector<Vec3> points;
    if (engine_.execution().ranks.is_root()) points = slice.points(window);
    std::vector fields{Field::u, Field::v, Field::w, Field::pressure};
    if (model_.atmosphere.carries_heat) fields.push_back(Field::temperature);
    const auto values = wind::sample(engine_.solver().subdomain(), fields, points);

    Samples samples{slice.grid().spacing, window};
    constexpr std::array names{"ux", "uy", "uz", "pressure", "temperature"};
    for (std::size_t field = 0; field < fields.size(); ++field) {
      samples.fields.push_back({names[field], std::vector<float>(points.size())});
      for (std::size_t n = 0; n < points.size(); ++n) {
        samples.fields.back().values[n] = float(in_si(fields[field], values[field][n], points[n]));
      }
    }
    return samples;
  }

  std::filesystem::path write_vtk(std::filesystem::path stem) override {
    stem.replace_extension(volume_extension(model_.mesh));
    write_volume(engine_.solver(), model_.mesh.cells(), true, false, stem);
    return stem;
  }

 private:
  /// The leading quantities. The rest are for checking the coupling.
  static std::size_t charted(const Channel& channel) {
    if (channel.group == "farm") return 2;
    return channel.group == "turbines" ? 3 : channel.quantities.size();
  }

  Slice slice_of(const View& view) const { return {model_.mesh, int(view.normal), view.position}; }

  std::array<char, 2> axes(const View& view) const override {
    return {"xyz"[slice_of(view).across()], "xyz"[slice_of(view).upward()]};
  }

  /// A slice moves the points that are under the ground up to it.
  double in_si(wind::Field field, double value, const Vec3& point) const {
    if (model_.mesh.has_terrain() && point.z() <= model_.mesh.ground_at({point.x(), point.y()}))
      return NAN;
    if (field == wind::Field::pressure)
      return model_.density * model_.relative_density(point.z()) * value;
    return field == wind::Field::temperature ? model_.atmosphere.reference_temperature() + value
                                             : value;
  }

  const WindEngine& engine_;
  const wind::Model& model_;
};

}  // namespace

std::unique_ptr<Subject> make_wind_subject(Engine& engine) {
  return std::make_unique<WindSubject>(dynamic_cast<WindEngine&>(engine));
}

}  // namespace wakeline::studio
