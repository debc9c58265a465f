#include "wakeline/app/study/direction_sweep.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "wakeline/app/study/headlines.hpp"
#include "wakeline/app/study/sweep_table.hpp"
#include "wakeline/io/rose_chart.hpp"

namespace wakeline::study {
namespace {

/// The settings of a run that make it another farm or climate, and not just another wind.
std::string farm_settings_of(const Member& member) {
  std::vector<std::string> parts;
  for (std::size_t n = 0; n < member.overrides.size(); ++n) {
    const std::string key = key_of(member, n);
    const bool is_speed =
        key == "stream.speed" || (key.starts_with("boundary.") && key.ends_with(".speed"));
    if (key != direction_key && !is_speed) parts.push_back(member.overrides[n]);
  }
  return fmt::to_string(fmt::join(parts, ","));
}

std::string in_brackets(const std::string& settings) {
  return settings.empty() ? "" : " (" + settings + ")";
}

}  // namespace

DirectionSweep::DirectionSweep(const Study& study, const std::optional<WindRose>& rose) {
  while (key_of(study.members().front(), key_) != direction_key) ++key_;
  draw(study, rose);
  if (rose) weigh(study, *rose);
}

void DirectionSweep::draw(const Study& study, const std::optional<WindRose>& rose) {
  std::map<std::string, std::map<double, double>> lines;
  for (const Member& member : study.members()) {
    if (!member.has_results()) continue;
    if (const std::optional<double> efficiency = Place{{"farm", "efficiency"}}.in(member.summary))
      lines[settings_of(member, key_)][compass_degrees(member.wind_from.value_or(0))] = *efficiency;
  }
  if (lines.empty()) return;
  RoseChart chart{.title = "Farm efficiency by wind direction"};
  for (const auto& [name, points] : lines) {
    Chart::Line& line = chart.lines.emplace_back(Chart::Line{name});
    for (const auto& [direction, efficiency] : points)
      line.points.push_back({direction, efficiency});
  }
  if (rose) {
    chart.petal_width = rose->sector_width();
    chart.petal_name = "how often the wind comes from there, in " + rose->name;
    for (const auto& [direction, bins] : rose->sectors) {
      double share = 0;
      for (const WindRose::Bin& bin : bins) share += bin.share;
      chart.petals.push_back({direction, share});
    }
  }
  picture_ = draw_rose(chart);
}

void DirectionSweep::weigh(const Study& study, const WindRose& rose) {
  rose_name_ = rose.name;
  warnings_ = rose.warnings;
  if (study.was_interrupted()) {
    warnings_.emplace_back("there is no annual energy until the sweep is finished");
    return;
  }
  std::map<std::string, RunsByDirection> farms;
  std::size_t lacking = 0;
  for (const Member& member : study.members()) {
    if (member.has_results()) {
      farms[farm_settings_of(member)][compass_degrees(member.wind_from.value_or(0))].push_back(
          &member);
    } else {
      ++lacking;
    }
  }
  if (lacking > 0)
    warnings_.push_back(fmt::format(
        "the annual energy does without {} of the runs, which have no results", lacking));
  for (const auto& [settings, runs] : farms) {
    try {
      const AnnualEnergy energy = annual_energy(runs, rose);
      for (const std::string& warning : energy.warnings) {
        if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
      }
      energies_[settings] = energy;
    } catch (const InputError& error) {
      warnings_.push_back(fmt::format("there is no annual energy{}: {}; {}", in_brackets(settings),
                                      error.cause(), error.remedy()));
    }
  }
}

void DirectionSweep::write(Study& study, Findings& findings) const {
  if (!picture_.empty()) study.write(rose_picture, picture_);
  std::ranges::copy(warnings_, std::back_inserter(findings.warnings));
  // One from an earlier command would not be of these runs.
  if (energies_.empty()) return study.discard(energy_file);
  Json file{{"format", 1}, {"wind_rose", rose_name_}};
  for (const auto& [settings, energy] : energies_) {
    file["estimates"].push_back({{"settings", settings},
                                 {"gross_mwh", energy.gross},
                                 {"net_mwh", energy.net},
                                 {"wake_loss", energy.wake_loss()},
                                 {"notes", energy.notes}});
    findings.remarks.push_back(fmt::format(
        "Annual energy{}: {:.6g} MWh net, of {:.6g} MWh gross. The wake loss is {:.2f} %.\n{}",
        in_brackets(settings), energy.net, energy.gross, 100 * energy.wake_loss(),
        fmt::join(energy.notes, "\n")));
  }
  file["warnings"] = warnings_;
  study.write(energy_file, file.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
}

void DirectionSweep::report(Page& page) const {
  if (!picture_.empty()) {
    page.heading("Efficiency rose");
    page.picture(picture_, "The farm's efficiency by the direction that the wind comes from");
  }
  if (energies_.empty()) return;
  page.heading("Annual energy");
  page.paragraph(fmt::format(
      "The runs are weighted by {}, over {:g} hours. The gross energy is that of turbines which "
      "each stand alone and face the wind. No loss but those of wakes and yaw is taken off.",
      rose_name_, hours_a_year));
  TextTable table{{"", "gross, MWh", "net, MWh", "wake loss, %"}};
  for (const auto& [settings, energy] : energies_) {
    table.push_back({settings, fmt::format("{:.6g}", energy.gross),
                     fmt::format("{:.6g}", energy.net),
                     fmt::format("{:.2f}", 100 * energy.wake_loss())});
  }
  page.table(table);
  for (const auto& [settings, energy] : energies_) {
    for (const std::string& note : energy.notes) page.paragraph(note + in_brackets(settings));
  }
}

}  // namespace wakeline::study
