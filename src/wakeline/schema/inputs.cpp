#include "wakeline/schema/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <locale>
#include <utility>

#include "wakeline/core/text_file.hpp"
#include "wakeline/schema/limits.hpp"
#include "wakeline/schema/toml_text.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

/// A portable name like that of `file`, which none of `inputs` has in any letter case.
std::string input_name(const std::filesystem::path& file, const std::vector<InputFile>& inputs) {
  std::string base = file.filename();
  base.erase(0, base.size() - std::min(base.size(), max_name_bytes));
  for (char& letter : base) {
    const bool joins = (letter == '.' || letter == '-') && &letter != &base.front();
    if (!joins && !std::isalnum(letter, std::locale::classic())) letter = '_';
  }
  const auto taken = [&](const std::string& name) {
    return std::ranges::any_of(inputs, [lower = lower_case(name)](const InputFile& input) {
      return lower_case(input.name) == lower;
    });
  };
  std::string name = base;
  for (std::size_t number = inputs.size() + 1; taken(name); ++number) {
    name = fmt::format("{}-{}", number, base);
  }
  return name;
}

}  // namespace

InputReader::InputReader(Folder folder, std::vector<InputFile>& inputs)
    : folder_(std::move(folder)), inputs_(inputs) {}

InputReader::Input InputReader::read(Node& path, std::size_t max_bytes) {
  const std::filesystem::path file = folder_.locate(path);
  const std::string shown = shortened(toml_string(file.string()));
  std::error_code failure;
  const std::filesystem::path real = std::filesystem::canonical(file, failure);
  if (failure) {
    throw InputError(path.where(), fmt::format("cannot open {}: {}", shown, failure.message()),
                     "give a path relative to the case file, with / between folders");
  }
  const auto [entry, is_new] = loaded_.emplace(real, inputs_.size());
  try {
    if (is_new)
      inputs_.push_back({input_name(file, inputs_), read_text_file(real, max_bytes), real});
  } catch (const InputError& error) {
    throw InputError(path.where(), fmt::format("{}: {}", shown, error.cause()), error.remedy());
  }
  const InputFile& input = inputs_[entry->second];
  path.text = "inputs/" + input.name;
  const auto original = originals_.find(entry->second);
  return {file, entry->second, original != originals_.end() ? original->second : input.contents};
}

void InputReader::rewrite(std::size_t number, std::string contents) {
  originals_.try_emplace(number, std::exchange(inputs_[number].contents, std::move(contents)));
}

}  // namespace wakeline::cases
