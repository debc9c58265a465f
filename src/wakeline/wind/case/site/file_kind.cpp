#include "wakeline/wind/case/site/file_kind.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "wakeline/schema/schema.hpp"
#include "wakeline/schema/wording.hpp"

namespace wakeline::cases {
namespace {

struct NamedKind {
  FileKind kind;
  std::string_view in_words;
  Words extensions;
};

const NamedKind& named_kind_of(const std::filesystem::path& file) {
  using enum FileKind;
  static const NamedKind plain{text, "a text table"};
  static const std::vector<NamedKind> kinds{
      {yaml, "a YAML file", {".yaml", ".yml"}},
      {wtg, "a WAsP turbine file", {".wtg"}},
      {geotiff, "a GeoTIFF", {".tif", ".tiff", ".gtif"}},
      {grd, "a grid", {".grd"}},
      {unread, "a spreadsheet", {".xlsx", ".xls", ".xlsm", ".ods"}},
      {unread, "a TurbSim wind field", {".bts", ".wnd"}},
      {unread, "an OpenFAST deck", {".fst"}},
      {unread, "a WAsP vector map", {".map"}},
      {unread, "a WAsP workspace or resource grid", {".wwh", ".wrg", ".rsf"}},
      {unread, "a NetCDF or HDF5 file", {".nc", ".nc4", ".h5", ".hdf5"}},
      {unread, "a file of map features", {".shp", ".gpkg", ".geojson", ".kml", ".kmz", ".dxf"}},
      {unread, "a raster of another format", {".hgt", ".img", ".vrt", ".bil", ".flt", ".jp2"}},
      {unread, "a point cloud", {".las", ".laz"}},
      {unread, "a JSON file", {".json"}},
      {unread, "a picture or a document", {".png", ".jpg", ".jpeg", ".pdf", ".docx"}},
      {unread, "an archive", {".zip", ".gz", ".7z"}}};
  const std::string extension = lower_case(file.extension().string());
  const auto found = std::ranges::find_if(
      kinds, [&](const NamedKind& each) { return is_among(extension, each.extensions); });
  return found != kinds.end() ? *found : plain;
}

}  // namespace

FileKind kind_of_file(const std::filesystem::path& file) { return named_kind_of(file).kind; }

FileKind require_kind(const std::filesystem::path& file, std::initializer_list<FileKind> read,
                      std::string_view purpose, const Location& where, std::string_view remedy) {
  const NamedKind& named = named_kind_of(file);
  if (std::ranges::count(read, named.kind) > 0) return named.kind;
  throw InputError(where,
                   fmt::format("{:?} is {}, which is not read as {}",
                               shortened(file.filename().string()), named.in_words, purpose),
                   std::string(remedy));
}

}  // namespace wakeline::cases
