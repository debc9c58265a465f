#pragma once

#include <filesystem>

#include "wakeline/app/study/study.hpp"

// sweep.csv, which is also a sweep's record of its runs.
namespace wakeline::study {

/// A run of a sweep has one override for each varied key, in their order.
std::string key_of(const Member& member, std::size_t key);
std::string value_of(const Member& member, std::size_t key);
std::string last_part(const std::string& key);
/// As "reynolds=100,speed=0.05".
std::string settings_of(const Member& member, std::optional<std::size_t> but = {});

std::string csv_of(TextTable rows);

/// The runs in the table `file`, if there is one. Throws InputError unless they vary `keys`.
std::vector<Member> runs_listed_in(const std::filesystem::path& file,
                                   const std::vector<std::string>& keys);

}  // namespace wakeline::study
