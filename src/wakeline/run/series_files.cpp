#include "wakeline/run/series_files.hpp"

#include "wakeline/core/archive.hpp"
#include "wakeline/output/output_file.hpp"
#include "wakeline/output/series_reader.hpp"

namespace wakeline {

SeriesFiles::SeriesFiles(const std::vector<SeriesFile>& files, ResultsFolder& folder,
                         const CheckpointReader* checkpoint) {
  if (checkpoint == nullptr) {
    for (const SeriesFile& file : files)
      writers_.emplace_back(folder.claim(file.path), file.columns);
    return;
  }
  std::vector<std::uint64_t> lengths;
  Archive::load(checkpoint->numbers("series"), lengths);
  for (std::size_t i = 0; i < files.size(); ++i) {
    std::error_code missing;
    if (file_size(folder.path() / files[i].path, missing) >= lengths.at(i) && !missing) continue;
    throw InputError({folder.path() / files[i].path},
                     "this series lacks rows from before the checkpoint",
                     "restore it, or start a new case from the flow with initial.checkpoint");
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    writers_.emplace_back(folder.claim(files[i].path), files[i].columns.size(), lengths[i]);
  }
}

void SeriesFiles::add_step(const Engine& engine) {
  engine.read_step([this](std::size_t file, std::span<const double> row) { add(file, row); });
}

void SeriesFiles::flush() {
  for (SeriesWriter& writer : writers_) writer.flush();
}

void SeriesFiles::save(CheckpointWriter& writer) {
  flush();
  std::vector<std::uint64_t> lengths;
  for (const SeriesWriter& series : writers_) {
    sync_to_disk(series.path());
    lengths.push_back(file_size(series.path()));
  }
  writer.add_numbers("series", Archive::save(lengths));
}

void SeriesFiles::replay(std::size_t file, std::size_t count, double start,
                         const std::function<void(std::span<const double>)>& take) const {
  read_series(writers_[file].path(), count + 1, [&](std::span<const double> row) {
    if (row.front() >= start) take(row.subspan(1));
  });
}

}  // namespace wakeline
