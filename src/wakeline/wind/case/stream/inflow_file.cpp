#include "wakeline/wind/case/stream/inflow_file.hpp"

#include <fmt/format.h>

#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// Of a file's deviation, the share that the cells must keep if it is to be scaled back up, and
/// the one under which the user is told.
constexpr double least_kept_share = 0.7, good_kept_share = 0.9;

const Node& file_key_of(const Node& stream) {
  return stream.find("path") != nullptr ? stream.at("path") : stream.at("mann");
}

/// Returns the middle of the rotors along y.
double require_covered(const Node& stream, const wind::GustFile& file,
                       std::span<const RotorPlace> rotors) {
  std::optional<Box2> seen;  // along the wind
  for (const RotorPlace& rotor : rotors) {
    const Vec2 hub{rotor.at.y(), rotor.hub_height};
    const Box2 disk = Box2{hub, hub}.grown(rotor.diameter / 2);
    seen = disk.joined(seen.value_or(disk));
  }
  const Box2 needed = seen.value_or(Box2{{0, file.bottom}, {0, file.top()}});
  const double slack = 1e-3 * file.width();
  if (needed.size()[0] <= file.width() + slack && needed.low[1] >= file.bottom - slack &&
      needed.high[1] <= file.top() + slack)
    return needed.center()[0];
  throw InputError(
      file_key_of(stream).where(),
      fmt::format("the inflow is too small: it is {:.4g} m wide, and {:.4g} to {:.4g} m high",
                  file.width(), file.bottom, file.top()),
      fmt::format("the rotors need one that is {:.4g} m wide, and {:.4g} to {:.4g} m high; or give "
                  "stream.speed and stream.turbulence_intensity in its place",
                  needed.size()[0], needed.low[1], needed.high[1]));
}

}  // namespace

wind::GustFile read_inflow_file(Node& stream, InputReader& inputs, const wind::WindProfile& mean) {
  if (Node* path = stream.find("path")) {
    if (!lower_case(path->text).ends_with(".bts")) {
      throw InputError(path->where(), "stream.path is not a TurbSim file, whose name ends in .bts",
                       "have TurbSim write one with WrADFF = True; give a Mann box as stream.mann, "
                       "and a precursor's planes to a [boundary]");
    }
    const InputReader::Input input = inputs.read(*path, max_input_bytes);
    return wind::read_turbsim(input.contents, input.file);
  }
  Node& table = stream.at("mann");
  const Vec3 points = table.at("points").vector3();
  if (std::ranges::any_of(points.components, [](double n) { return n != std::floor(n); }))
    throw InputError(table.at("points").where(), "these are not whole numbers", "count the points");
  wind::MannBox box({int(points.x()), int(points.y()), int(points.z())},
                    table.at("spacing").vector3(), mean);
  for (int c = 0; c < 3; ++c) {
    const InputReader::Input input =
        inputs.read(table.at(std::array{"u", "v", "w"}[c]), max_input_bytes);
    box.read(c, input.contents, input.file);
  }
  return std::move(box).finish();
}

void fit_inflow_file(const Node& table, const wind::GustFile& file,
                     std::span<const RotorPlace> rotors, const wind::Mesh& mesh,
                     wind::Stream& stream, std::vector<std::string>& warnings) {
  stream.file =
      std::make_shared<const wind::InletGusts>(file, mesh, require_covered(table, file, rotors));
  const double carried = stream.file->deviation / file.mean.speed,
               own = stream.file->file_deviation / file.mean.speed;
  const std::string fact = fmt::format(
      "the inflow's turbulence intensity is {:.3g}, of which cells of {:.3g} m carry "
      "{:.3g}",
      own, mesh.grid().spacing, carried);
  if (!stream.intensity && own > 1) {
    throw InputError(file_key_of(table).where(), fact,
                     "check the file and its speed; a Mann box is scaled by turbulence_intensity");
  }
  if (!stream.intensity) {
    if (carried < good_kept_share * own) warnings.push_back(fact + "; raise stream.cells for more");
  } else if (carried > least_kept_share * own) {
    stream.file_gain = *stream.intensity / carried;
  } else {
    throw InputError(table.at("turbulence_intensity").where(), fact,
                     "raise stream.cells, or use a box with a longer length scale");
  }
}

}  // namespace wakeline::cases
