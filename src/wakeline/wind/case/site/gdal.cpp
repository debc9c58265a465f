#include "wakeline/wind/case/site/gdal.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <vector>

namespace wakeline::cases {
namespace {

std::vector<std::filesystem::path> places_of_gdal() {
  if (const char* chosen = std::getenv("WAKELINE_GDAL_LIBRARY")) return {chosen};
  std::vector<std::filesystem::path> places;
  if (const char* conda = std::getenv("CONDA_PREFIX"))
    places.push_back(std::filesystem::path(conda) / "lib/libgdal.so");
  // Each release has a number of its own, and 3.4's is 30.
  for (int number = 60; number >= 30; --number)
    places.emplace_back(fmt::format("libgdal.so.{}", number));
  places.emplace_back("libgdal.so");
  return places;
}

}  // namespace

const Gdal& Gdal::load(const Location& where) try {
  static const Gdal gdal{SharedLibrary(places_of_gdal())};
  gdal.enable_network(0);
  return gdal;
} catch (const Error& error) {
  throw InputError(
      where, fmt::format("this needs GDAL, which cannot be loaded: {}", error.what()),
      "install GDAL 3.4 or later (Debian's gdal-bin, or conda-forge's libgdal-core), or set "
      "WAKELINE_GDAL_LIBRARY to its libgdal.so");
}

}  // namespace wakeline::cases
