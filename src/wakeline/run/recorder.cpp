#include "wakeline/run/recorder.hpp"

#include <fmt/format.h>

#include "wakeline/io/vtk_surface.hpp"
#include "wakeline/run/schedule.hpp"

namespace wakeline {
namespace {

constexpr const char* flow_stem = "fields/flow";

std::vector<SeriesFile> all_series(const Engine& engine, const OwnOutput& own) {
  std::vector<SeriesFile> files = engine.step_series();
  files.push_back(series_of(engine.channels().monitor));
  std::ranges::copy(own.logs(), std::back_inserter(files));
  return files;
}

std::string stem_of(const OutputOptions::Plane& plane) { return "planes/" + plane.name; }

const char* extension_of(const FieldSet& fields) {
  return fields.patches().empty() ? VtkWriter::extension(fields.grid())
                                  : patch_index_extension(fields.grid());
}

}  // namespace

std::vector<std::filesystem::path> Recorder::files(Engine& engine) {
  const OutputOptions& options = engine.definition().output;
  const std::unique_ptr<OwnOutput> own = engine.own_output();
  std::vector<std::filesystem::path> files = own->files();
  std::ranges::transform(all_series(engine, *own), std::back_inserter(files), &SeriesFile::path);
  if (options.fields.enabled && options.vtk) files.emplace_back(std::string(flow_stem) + ".pvd");
  if (options.pictures.enabled) files.emplace_back(wake_picture);
  if (options.pictures.enabled && options.picture && options.picture->shows_vortices)
    files.emplace_back(vortex_picture);
  if (options.video) files.emplace_back(first_video);
  return files;
}

Recorder::Recorder(Engine& engine, ResultsFolder* folder, const StateReader* checkpoint)
    : engine_(engine),
      options_(engine.definition().output),
      folder_(folder),
      own_(engine.own_output()),
      gallery_(engine, folder) {
  engine.execution().ranks.on_root([&] {
    if (checkpoint != nullptr) checkpoint->load("gallery", gallery_);
    series_.emplace(all_series(engine, *own_), *folder, checkpoint);
    if (Averages* averages = engine.drop_stale_averages()) count_again(*averages);
    const auto add_frames = [&](const std::string& stem, const char* extension) {
      frames_.emplace_back(*folder, stem, extension, engine.definition().time_step(),
                           checkpoint != nullptr ? std::optional(engine.step()) : std::nullopt);
    };
    add_frames(flow_stem, extension_of(engine.fields()));
    for (const OutputOptions::Plane& plane : options_.planes)
      add_frames(stem_of(plane), VtkWriter::extension(engine.fields().grid()));
  });
  own_->open(folder, checkpoint != nullptr);
}

/// From the series, as if the run had always had its present window.
void Recorder::count_again(Averages& averages) const {
  const double start = double(averages.from) * engine_.definition().time_step();
  const std::size_t monitor = averages.channels.size();
  for (std::size_t channel = 0; channel < monitor; ++channel) {
    series_->replay(channel, averages.channels[channel].size(), start,
                    [&](auto row) { averages.add(channel, row); });
  }
  series_->replay(monitor, 1, start, [&](auto row) { averages.kinetic_energy.add(row.front()); });
}

Engine::Observers Recorder::observers() {
  return {[this] { add_step(); }, [this] { add_inspection(); }};
}

void Recorder::add_step() {
  for (std::size_t n = 0; series_ && n < engine_.readings().size(); ++n)
    series_->add(n, engine_.readings()[n]);
  own_->add_step(series_ ? &*series_ : nullptr);
  gallery_.film();
}

void Recorder::add_inspection() {
  std::vector<double> row{engine_.time()};
  for (const Quantity& quantity : engine_.channels().monitor.quantities)
    row.push_back(quantity.read());
  if (series_) series_->add(engine_.readings().size(), row);
}

std::int64_t Recorder::next_due() const {
  return std::min({wakeline::next_due(options_.fields, engine_.step()),
                   wakeline::next_due(options_.plane_files, engine_.step()), gallery_.next_due()});
}

void Recorder::write(bool last) {
  const FieldSet& fields = engine_.fields();
  const bool is_refined = !fields.patches().empty();
  if (is_due(options_.fields, engine_.step(), last)) {
    if (is_refined) {
      write_patches(frame_path(flow_stem, engine_.step(), extension_of(fields)), false);
      if (folder_ != nullptr && options_.vtk) frames_.front().add(engine_.step());
    } else {
      write_frame(0, {fields.grid().cells});
    }
  }
  for (std::size_t n = 0; n < options_.planes.size(); ++n) {
    if (!is_due(options_.plane_files, engine_.step(), last)) continue;
    const OutputOptions::Plane& plane = options_.planes[n];
    const std::unique_ptr<FieldSet> finer = fields.on_level(plane.level);
    write_frame(1 + n, {.box = plane.cells, .means = true, .fields = finer.get()});
  }
  gallery_.write(last);
  const bool wants_means = options_.fields.enabled || options_.means_alone;
  if (!last || !wants_means || !fields.has(OutputField::Kind::mean)) return;
  const std::string file = fmt::format("fields/mean.{}", extension_of(fields));
  if (is_refined) return write_patches(file, true);
  FieldRequest means{.box = fields.grid().cells, .flow = false, .means = true};
  if (folder_ != nullptr && options_.vtk) means.vtk = folder_->claim(file);
  if (folder_ != nullptr && options_.csv) means.csv = folder_->claim("fields/mean.csv");
  write_fields(engine_, means);
}

void Recorder::write_frame(std::size_t stem, FieldRequest request) {
  if (folder_ != nullptr && options_.vtk) request.vtk = frames_[stem].claim(engine_.step());
  if (folder_ != nullptr && options_.csv) {
    request.csv = folder_->claim(frame_path(
        stem == 0 ? flow_stem : stem_of(options_.planes[stem - 1]), engine_.step(), "csv"));
  }
  write_fields(engine_, request);
  if (request.vtk) frames_[stem].add(engine_.step());
}

void Recorder::write_patches(const std::filesystem::path& index, bool of_means) {
  const std::vector<Patch> patches = engine_.fields().patches();
  const CellGrid root = engine_.fields().grid();
  std::vector<std::string> files;
  for (int n = 0; n < std::ssize(patches); ++n) {
    const auto claim = [&](const char* extension) {
      return folder_->claim(
          std::filesystem::path(index).replace_extension(fmt::format("{}.{}", n, extension)));
    };
    const std::unique_ptr<FieldSet> fields = engine_.fields().on_patch(n);
    FieldRequest request{fields->grid().cells, !of_means, of_means, fields.get(), root.is_even};
    if (folder_ != nullptr && options_.csv) request.csv = claim("csv");
    if (folder_ != nullptr && options_.vtk)
      files.push_back(request.vtk.emplace(claim(VtkWriter::extension(root))).filename());
    write_fields(engine_, request);
  }
  if (!files.empty()) write_patch_index(folder_->claim(index), root, patches, files);
}

void Recorder::write_tables(std::span<const NumberTable> tables) {
  for (const NumberTable& table : tables) {
    if (folder_ == nullptr || table.rows.empty()) continue;
    SeriesWriter writer(folder_->claim(table.name + ".csv"), table.columns);
    for (const std::vector<double>& row : table.rows) writer.add(row);
    writer.flush();
  }
  own_->close();
  if (!options_.surfaces) return;
  for (const SurfaceMap& map : engine_.fields().surfaces(true)) {
    if (folder_ != nullptr && !map.points.empty())
      write_vtk_surface(folder_->claim("surfaces/" + map.name + ".vtp"), map);
  }
}

void Recorder::flush() {
  series_->flush();
  own_->flush();
}

void Recorder::save(StateWriter& writer) {
  own_->flush();
  series_->save(writer);
  writer.store("gallery", gallery_);
}

}  // namespace wakeline
