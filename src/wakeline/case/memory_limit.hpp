#pragma once

#include <filesystem>

namespace wakeline::cases {

/// The most bytes that this process could use: the least of the physical memory, the limits of its
/// control groups and its limit on address space. /proc and /sys are looked for under `root`.
double memory_limit(const std::filesystem::path& root = "/");

}  // namespace wakeline::cases
