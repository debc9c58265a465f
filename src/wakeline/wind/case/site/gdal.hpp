#pragma once

#include <string>

#include "wakeline/core/error.hpp"
#include "wakeline/core/shared_library.hpp"

namespace wakeline::cases {

/// The part of GDAL's C interface that maps need, as it is from version 3.4 on. GDAL brings a
/// hundred libraries with it, so it is loaded only for a case that needs it.
struct Gdal {
  /// Throws InputError at `where` if it is not installed.
  static const Gdal& load(const Location& where);

  /// While one lasts, GDAL keeps its messages for last_message(), and prints none.
  class Quiet {
   public:
    explicit Quiet(const Gdal& gdal) : gdal_(gdal) {
      gdal.push_handler(gdal.quiet_handler);
      gdal.forget_message();
    }
    Quiet(const Quiet&) = delete;
    Quiet& operator=(const Quiet&) = delete;
    ~Quiet() { gdal_.pop_handler(); }

   private:
    const Gdal& gdal_;
  };

  SharedLibrary::Symbol symbol(const char* name) const { return {library, name}; }

  using Handle = void*;
  using Text = const char*;
  using List = const Text*;  ///< ends with null
  using Handler = void (*)(int, int, Text);
  // Values of its enumerations.
  static constexpr int as_raster = 2, reading = 0, bytes = 1, doubles = 7, east_then_north = 0;

  SharedLibrary library;

  Handler quiet_handler = symbol("CPLQuietErrorHandler");
  void (*push_handler)(Handler) = symbol("CPLPushErrorHandler");
  void (*pop_handler)() = symbol("CPLPopErrorHandler");
  void (*forget_message)() = symbol("CPLErrorReset");
  Text (*last_message)() = symbol("CPLGetLastErrorMsg");

  Handle (*file_from_memory)(Text name, const void* contents, unsigned long long size,
                             int owns) = symbol("VSIFileFromMemBuffer");
  int (*close_file)(Handle) = symbol("VSIFCloseL");
  int (*remove_file)(Text) = symbol("VSIUnlink");

  Handle (*open)(Text name, unsigned flags, List drivers, List options,
                 List siblings) = symbol("GDALOpenEx");
  void (*close)(Handle) = symbol("GDALClose");
  int (*columns)(Handle) = symbol("GDALGetRasterXSize");
  int (*rows)(Handle) = symbol("GDALGetRasterYSize");
  int (*bands)(Handle) = symbol("GDALGetRasterCount");
  int (*geotransform)(Handle, double* six) = symbol("GDALGetGeoTransform");
  Text (*projection)(Handle) = symbol("GDALGetProjectionRef");
  Handle (*band)(Handle, int number) = symbol("GDALGetRasterBand");
  Handle (*mask)(Handle band) = symbol("GDALGetMaskBand");
  void (*block_size)(Handle band, int* columns, int* rows) = symbol("GDALGetBlockSize");
  double (*scale)(Handle band, int* is_given) = symbol("GDALGetRasterScale");
  double (*offset)(Handle band, int* is_given) = symbol("GDALGetRasterOffset");
  Text (*unit)(Handle band) = symbol("GDALGetRasterUnitType");
  int (*transfer)(Handle band, int direction, int column, int row, int columns, int rows,
                  void* buffer, int buffer_columns, int buffer_rows, int type, int value_stride,
                  int row_stride) = symbol("GDALRasterIO");

  void (*enable_network)(int) = symbol("OSRSetPROJEnableNetwork");
  Handle (*new_system)(Text wkt) = symbol("OSRNewSpatialReference");
  void (*release_system)(Handle) = symbol("OSRRelease");
  int (*from_code)(Handle, Text) = symbol("OSRSetFromUserInput");
  int (*from_proj)(Handle, Text) = symbol("OSRImportFromProj4");
  int (*from_wkt)(Handle, Text* cursor) = symbol("OSRImportFromWkt");
  void (*order_axes)(Handle, int order) = symbol("OSRSetAxisMappingStrategy");
  int (*is_geographic)(Handle) = symbol("OSRIsGeographic");
  int (*is_projected)(Handle) = symbol("OSRIsProjected");
  double (*linear_unit)(Handle, char** name) = symbol("OSRGetLinearUnits");
  Handle (*new_transform)(Handle from, Handle to) = symbol("OCTNewCoordinateTransformation");
  void (*destroy_transform)(Handle) = symbol("OCTDestroyCoordinateTransformation");
  int (*transform)(Handle, int count, double* x, double* y, double* z) = symbol("OCTTransform");
};

}  // namespace wakeline::cases
