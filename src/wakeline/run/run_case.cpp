#include "wakeline/run/run_case.hpp"

#include <bit>

#include "wakeline/core/text_file.hpp"
#include "wakeline/run/field_output.hpp"
#include "wakeline/run/schedule.hpp"
#include "wakeline/run/series_output.hpp"
#include "wakeline/run/summary.hpp"

namespace wakeline {
namespace {

constexpr const char* case_file = "case.toml";
constexpr const char* summary_file = "summary.json";

std::filesystem::path path_of(const InputFile& input) { return "inputs/" + input.name; }

std::vector<std::filesystem::path> files_of(const Case& definition) {
  std::vector<std::filesystem::path> files = SeriesOutput::files(definition.model);
  std::ranges::copy(FieldOutput::files(definition.output), std::back_inserter(files));
  std::ranges::transform(definition.inputs, std::back_inserter(files), path_of);
  files.insert(files.end(), {case_file, summary_file});
  return files;
}

/// Where the supervisor is next asked: after about a tenth of a second of whole batches.
std::int64_t next_pause(const Engine& engine) {
  constexpr std::uint64_t updates = 200'000'000;
  const auto steps =
      static_cast<std::int64_t>(std::bit_floor(updates / engine.model().grid.cell_count()));
  const Schedule pauses{true, std::clamp<std::int64_t>(steps, lattice::Batch::max_steps, 1024)};
  return std::min(next_due(pauses, engine.step()), engine.definition().timing.steps);
}

bool goes_on(const Engine& engine, const Supervisor& supervisor) {
  return engine.status() == Status::interrupted && (!supervisor || supervisor(engine));
}

}  // namespace

FinishedRun run_case(Case definition, const RunOptions& options) {
  // Whatever is wrong with the case shows here, before earlier results are touched.
  auto engine = std::make_unique<Engine>(std::move(definition), options.execution);
  const Case& given = engine->definition();
  ResultsFolder folder(options.folder ? *options.folder : ResultsFolder::fresh_path(given.name),
                       options.mode, files_of(given));
  write_text_file(folder.claim(case_file), given.resolved);
  for (const InputFile& input : given.inputs) {
    write_text_file(folder.claim(path_of(input)), input.contents);
  }

  SeriesOutput series(*engine, folder);
  FieldOutput fields(*engine, folder);
  const Engine::Observers observers = series.observers();
  try {
    while (goes_on(*engine, options.supervisor)) {
      fields.write(false);
      engine->run(std::min(next_pause(*engine), fields.next_due()) - engine->step(), observers);
    }
  } catch (const InputError&) {  // a formula that stopped being finite
    series.flush();
    throw;
  }
  series.flush();
  write_text_file(folder.claim(summary_file), summarise(*engine));
  fields.write(true);

  FinishedRun run{std::move(engine), folder.path()};
  if (given.output.pictures.enabled) run.picture = folder.path() / FieldOutput::wake_picture;
  return run;
}

void run_to_end(Engine& engine, const Supervisor& supervisor) {
  while (goes_on(engine, supervisor)) engine.run(next_pause(engine) - engine.step());
}

}  // namespace wakeline
