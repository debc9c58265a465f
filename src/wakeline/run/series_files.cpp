#include "wakeline/run/series_files.hpp"

#include <fstream>

#include "wakeline/core/archive.hpp"
#include "wakeline/output/output_file.hpp"
#include "wakeline/output/series_reader.hpp"

namespace wakeline {
namespace {

/// Of a series' first `length` bytes. Throws InputError unless they are as they were written.
/// Checkpoints before format 3 have no `hash`.
Digest verified_start(const std::filesystem::path& file, std::uint64_t length,
                      std::optional<std::uint64_t> hash) {
  const auto refusal = [&](const std::string& cause, const std::string& remedy = "restore it") {
    return InputError({file}, cause,
                      remedy + ", or start a new case from the flow with initial.checkpoint");
  };
  Digest digest;
  std::ifstream stream(file, std::ios::binary);
  for (std::string line; digest.length() < length; digest.add(line + '\n')) {
    if (!std::getline(stream, line) || stream.eof())
      throw refusal("this series lacks rows from before the checkpoint");
    if (line.ends_with('\r')) {
      throw refusal("this series has been saved with Windows line ends (CRLF) since the checkpoint",
                    "change them back to LF, as dos2unix does");
    }
  }
  if (digest.length() != length || digest.hash() != hash.value_or(digest.hash()))
    throw refusal("this series has been changed since the checkpoint");
  return digest;
}

}  // namespace

SeriesFiles::SeriesFiles(const std::vector<SeriesFile>& files, ResultsFolder& folder,
                         const CheckpointReader* checkpoint) {
  if (checkpoint == nullptr) {
    for (const SeriesFile& file : files)
      writers_.emplace_back(folder.claim(file.path), file.columns);
    return;
  }
  std::vector<std::uint64_t> lengths, hashes;
  Archive::load(checkpoint->numbers("series"), lengths);
  if (checkpoint->has("series_hashes")) Archive::load(checkpoint->numbers("series_hashes"), hashes);
  std::vector<Digest> starts;
  for (std::size_t i = 0; i < files.size(); ++i) {
    starts.push_back(verified_start(folder.path() / files[i].path, lengths.at(i),
                                    hashes.empty() ? std::nullopt : std::optional(hashes.at(i))));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    writers_.emplace_back(folder.claim(files[i].path), files[i].columns.size(),
                          std::move(starts[i]));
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
  std::vector<std::uint64_t> lengths, hashes;
  for (const SeriesWriter& series : writers_) {
    sync_to_disk(series.path());
    lengths.push_back(series.written().length());
    hashes.push_back(series.written().hash());
  }
  writer.add_numbers("series", Archive::save(lengths));
  writer.add_numbers("series_hashes", Archive::save(hashes));
}

void SeriesFiles::replay(std::size_t file, std::size_t count, double start,
                         const std::function<void(std::span<const double>)>& take) const {
  read_series(writers_[file].path(), count + 1, [&](std::span<const double> row) {
    if (row.front() >= start) take(row.subspan(1));
  });
}

}  // namespace wakeline
