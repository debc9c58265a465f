#include "wakeline/wind/coupling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/wind/kernels/spreading.hpp"

namespace wakeline::wind {
namespace {

/// By rank.
template <class T>
using Parcels = std::vector<std::vector<T>>;

template <class T>
std::vector<T> joined(const Parcels<T>& parcels) {
  std::vector<T> all;
  for (const std::vector<T>& parcel : parcels) all.insert(all.end(), parcel.begin(), parcel.end());
  return all;
}

/// Returns one value for each of the `received` items to its sender.
template <class T>
Parcels<double> reply(const exec::Ranks& ranks, const Parcels<T>& received,
                      std::span<const double> values) {
  Parcels<double> answers;
  for (const std::vector<T>& parcel : received) {
    answers.emplace_back(values.begin(), values.begin() + std::ssize(parcel));
    values = values.subspan(parcel.size());
  }
  return ranks.deliver(std::move(answers));
}

/// The numbers of the points that each rank's planes are within reach of.
Parcels<int> route(const Part& part, std::span<const turbine::ForcePoint> points) {
  const MeshView mesh = part.model.mesh.view();
  Parcels<int> numbers(part.ranks.count());
  for (int n = 0; n < std::ssize(points); ++n) {
    const auto plane_at = [&](double widths) {
      return int(std::floor(mesh.in_cells(y, points[n].position.y() + widths * points[n].width)));
    };
    for (int j = plane_at(-kernel_reach); j <= plane_at(kernel_reach); ++j) {
      std::vector<int>& list = numbers[part.slab.owner(mesh.folded<y>(j))];
      if (list.empty() || list.back() != n) list.push_back(n);
    }
  }
  return numbers;
}

template <class Function>
auto packed(const Parcels<int>& numbers, const Function& item) {
  Parcels<decltype(item(0))> parcels(numbers.size());
  for (std::size_t rank = 0; rank < numbers.size(); ++rank) {
    parcels[rank].reserve(numbers[rank].size());
    for (const int n : numbers[rank]) parcels[rank].push_back(item(n));
  }
  return parcels;
}

}  // namespace

std::vector<std::vector<double>> sample(const Subdomain& subdomain, std::span<const Field> fields,
                                        std::span<const Vec3> points) {
  const Part& part = subdomain.part();
  const Mesh& mesh = part.model.mesh;
  Parcels<int> numbers(part.ranks.count());
  for (int n = 0; n < std::ssize(points); ++n) {
    numbers[numbers.size() == 1 ? 0 : part.slab.owner(mesh.cell_at(points[n])[y])].push_back(n);
  }
  const Parcels<Vec3> asked =
      part.ranks.deliver(packed(numbers, [&](int n) { return mesh.wrapped(points[n]); }));
  const std::vector<Vec3> here = joined(asked);

  const std::vector<double> sampled = subdomain.backend().sample(fields, here);
  std::vector<std::vector<double>> values;
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const Parcels<double> answers =
        reply(part.ranks, asked, std::span(sampled).subspan(field * here.size()));
    std::vector<double>& own = values.emplace_back(points.size());
    for (std::size_t rank = 0; rank < numbers.size(); ++rank) {
      for (std::size_t n = 0; n < numbers[rank].size(); ++n)
        own[numbers[rank][n]] = answers[rank][n];
    }
  }
  subdomain.check_devices();
  return values;
}

Vec3 spread(const Subdomain& subdomain, std::span<const turbine::ForcePoint> points) {
  const exec::Ranks& ranks = subdomain.ranks();
  const Parcels<int> reached = route(subdomain.part(), points);
  std::string failure;
  Vec3 integral;
  for (int grid = 0; grid < 3; ++grid) {
    Parcels<int> numbers = reached;
    for (auto& list : numbers)
      std::erase_if(list, [&](int n) { return points[n].force[grid] == 0; });

    const Parcels<ActuatorPoint> actuators = ranks.deliver(packed(numbers, [&](int n) {
      return ActuatorPoint{points[n].position, points[n].width};
    }));
    const Parcels<double> parts =
        reply(ranks, actuators, subdomain.backend().place_actuators(grid, joined(actuators)));
    std::vector<double> volumes(points.size());
    for (std::size_t rank = 0; rank < numbers.size(); ++rank) {
      for (std::size_t n = 0; n < numbers[rank].size(); ++n)
        volumes[numbers[rank][n]] += parts[rank][n];
    }
    const auto strength = [&](int n) {
      if (volumes[n] > 0) return points[n].force[grid] / volumes[n];
      failure = fmt::format("the force at ({:.6g}) m reaches no face",
                            fmt::join(points[n].position.components, ", "));
      return 0.0;
    };
    integral[grid] =
        subdomain.backend().spread(grid, joined(ranks.deliver(packed(numbers, strength))));
  }
  subdomain.check_devices();
  failure = ranks.first_text(failure);
  if (!failure.empty()) throw Breakdown(failure, "use a wider kernel");
  ranks.add_up(integral.components);
  return integral;
}

}  // namespace wakeline::wind
