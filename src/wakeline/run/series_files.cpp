#include "wakeline/run/series_files.hpp"

#include <fstream>

#include "wakeline/io/output_file.hpp"
#include "wakeline/io/series_reader.hpp"

namespace wakeline {
namespace {

/// How far each file had come.
struct SeriesEnds {
  std::vector<std::uint64_t> lengths, hashes;

  void persist(Archive& archive) { archive({{"lengths", lengths}, {"hashes", hashes}}); }
};

/// Of a series' first `length` bytes. Throws InputError unless they are as they were written.
/// A checkpoint of format 2 has no `hash`.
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
                         const StateReader* checkpoint) {
  if (checkpoint == nullptr) {
    for (const SeriesFile& file : files)
      writers_.emplace_back(folder.claim(file.path), file.columns);
    return;
  }
  SeriesEnds ends;
  checkpoint->load("series", ends);
  std::vector<Digest> starts;
  starts.reserve(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    starts.push_back(
        verified_start(folder.path() / files[i].path, ends.lengths.at(i),
                       ends.hashes.empty() ? std::nullopt : std::optional(ends.hashes.at(i))));
  }
  for (std::size_t i = 0; i < files.size(); ++i) {
    const std::filesystem::path path = folder.claim(files[i].path);
    writers_.emplace_back(path, std::min(read_column_names(path).size(), files[i].columns.size()),
                          std::move(starts[i]));
  }
}

void SeriesFiles::flush() {
  for (SeriesWriter& writer : writers_) writer.flush();
}

void SeriesFiles::save(StateWriter& writer) {
  flush();
  SeriesEnds ends;
  for (const SeriesWriter& series : writers_) {
    sync_to_disk(series.path());
    ends.lengths.push_back(series.written().length());
    ends.hashes.push_back(series.written().hash());
  }
  writer.store("series", ends);
}

void SeriesFiles::replay(std::size_t file, std::size_t count, double start,
                         const std::function<void(std::span<const double>)>& take) const {
  const SeriesWriter& series = writers_[file];
  read_series(series.path(), std::min(count + 1, series.columns()),
              [&](std::span<const double> row) {
                if (row.front() >= start) take(row.subspan(1));
              });
}

}  // namespace wakeline
