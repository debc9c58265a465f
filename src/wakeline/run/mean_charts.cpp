#include "wakeline/run/mean_charts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "wakeline/io/chart.hpp"

namespace wakeline {
namespace {

constexpr std::size_t most_charted_tables = 4, most_listed_points = 4;

bool has_column(const NumberTable& table, const std::string& heading) {
  return std::ranges::count(table.columns, heading) > 0;
}

std::vector<const NumberTable*> tables_to_chart(std::span<const NumberTable> tables,
                                                std::string_view folder) {
  std::vector<const NumberTable*> found;
  for (const NumberTable& table : tables) {
    if (table.name.starts_with(folder) && !table.rows.empty() && found.size() < most_charted_tables)
      found.push_back(&table);
  }
  return found;
}

std::string stem_of(const NumberTable& table) {
  return std::filesystem::path(table.name).filename();
}

/// For each row, the part along `direction` of the vector in the columns that start with `stem`.
std::vector<double> parts_along(const NumberTable& table, const std::string& stem,
                                const std::vector<double>& direction) {
  std::vector<double> parts(table.rows.size());
  for (std::size_t axis = 0; axis < direction.size(); ++axis) {
    const std::vector<double> component = table.column(stem + "xyz"[axis]);
    for (std::size_t n = 0; n < parts.size(); ++n) parts[n] += direction[axis] * component[n];
  }
  return parts;
}

/// Against the distance along the stream, with a line for the side that faces the lift and one for
/// the other. On both, Cf is positive where the fluid pulls downstream.
std::vector<Chart> surface_charts(const NumberTable& table, const Json& setup) {
  const std::vector<double> drag = setup.at("drag_direction");
  const std::vector<double> lift = setup.value("lift_direction", std::vector{-drag[1], drag[0]});
  const std::vector<double> along = parts_along(table, "", drag),
                            facing = parts_along(table, "normal_", lift),
                            stretch = table.column("stretch");
  const double nose = std::ranges::min(along), length = setup.at("reference_length");
  std::vector<Chart> charts;
  for (const std::string name : {"cp", "cf"}) {
    Chart& chart = charts.emplace_back(
        Chart{fmt::format("{}: mean {}", stem_of(table), name == "cp" ? "Cp" : "Cf"),
              "distance along the stream, in reference lengths",
              {{"upper side"}, {"lower side"}}});
    const std::vector<double> values = table.column(name);
    for (std::size_t n = 0; n < values.size(); ++n) {
      const bool is_lower = facing[n] < -1e-9;
      std::vector<Vec2>& points = chart.lines[int(is_lower)].points;
      if (n > 0 && (stretch[n] != stretch[n - 1] || is_lower != (facing[n - 1] < -1e-9)))
        points.push_back({NAN, NAN});
      points.push_back(
          {(along[n] - nose) / length, name == "cf" && is_lower ? -values[n] : values[n]});
    }
  }
  return charts;
}

std::vector<Chart> line_charts(const NumberTable& table) {
  const std::vector<double> s = table.column("s"), solid = table.column("solid");
  const auto line_of = [&](const std::string& name, const std::string& heading) {
    Chart::Line line{name};
    for (std::size_t n = 0; const double value : table.column(heading)) {
      line.points.push_back({s[n], solid[n] > 0 ? NAN : value});
      ++n;
    }
    return line;
  };
  std::vector<Chart> charts;
  for (const std::string kind : {"mean", "rms"}) {
    Chart& chart = charts.emplace_back(
        Chart{fmt::format("{}: {} velocity, m/s", stem_of(table), kind), "distance along it, m"});
    for (const std::string name : {"ux", "uy", "uz"}) {
      const std::string heading = fmt::format("{}_{}", kind, name);
      if (has_column(table, heading)) chart.lines.push_back(line_of(name, heading));
    }
  }
  return charts;
}

std::string angles_of(const Json& points) {
  std::vector<std::string> angles;
  for (const Json& point : points) {
    if (angles.size() == most_listed_points) return fmt::format("{} points", points.size());
    angles.push_back(fmt::format("{:.1f}°", point.at("angle").get<double>()));
  }
  return fmt::to_string(fmt::join(angles, ", "));
}

TextTable table_of_surfaces(const Json& bodies) {
  TextTable table{{"body", "cd of pressure", "cd of friction", "surface's integral against cd",
                   "separation", "recirculation, m"}};
  for (const auto& body : bodies.items()) {
    const Json& entry = body.value();
    const auto text = [&](const char* key) {
      return entry.at(key).is_null() ? "" : fmt::format("{:.4g}", entry.at(key).get<double>());
    };
    if (!entry.contains("cd_pressure") || entry.at("cd_pressure").is_null()) continue;
    const Json& gap = entry.at("surface_mismatch");
    table.push_back({body.key(), text("cd_pressure"), text("cd_friction"),
                     gap.is_null() ? "" : fmt::format("{:+.1f} %", 100 * gap.get<double>()),
                     angles_of(entry.at("separation")), text("recirculation_length")});
  }
  return table;
}

}  // namespace

void report_means(Page& page, const Json& summary, std::span<const NumberTable> tables) {
  if (const TextTable loads = table_of_surfaces(summary.value("bodies", Json::object()));
      loads.size() > 1) {
    const bool is_plane = summary.at("cells").size() == 2;
    page.heading("Surfaces");
    page.paragraph(fmt::format(
        "Cp and Cf come from the flow beside each wall, and the loads from the momentum that "
        "crosses "
        "it. A gap between them shows that the boundary layer or an edge has few cells. Angles are "
        "from the front.{}",
        is_plane ? "" : " They and the charts are of the section along the drag and the lift."));
    page.table(loads);
    for (const NumberTable* table : tables_to_chart(tables, is_plane ? "surfaces/" : "sections/"))
      page.picture(draw_charts(surface_charts(*table, summary.at("setup"))),
                   "Cp and Cf of " + stem_of(*table));
  }
  const std::vector<const NumberTable*> lines = tables_to_chart(tables, "lines/");
  if (!lines.empty()) page.heading("Lines");
  for (const NumberTable* table : lines)
    page.picture(draw_charts(line_charts(*table)), "The flow along " + stem_of(*table));
}

}  // namespace wakeline
