#pragma once

#include <cstdlib>
#include <vector>

#include "wakeline/core/error.hpp"
#include "wakeline/core/shared_library.hpp"
#include "wakeline/wind/turbine/external_inflow.hpp"

namespace wakeline::turbine {

/// Strings pass at this full length.
struct FortranText {
  FortranText(std::string_view text = "") { text.copy(letters.data(), letters.size() - 1); }

  std::array<char, 1025> letters{};
};

/// OpenFAST's C interface. Each function ends in a status and a message, but for `end`.
struct OpenFastLibrary {
  using Text = FortranText*;

  /// Throws InputError.
  static const OpenFastLibrary& get() {
    try {
      static const OpenFastLibrary loaded;
      return loaded;
    } catch (const Error& error) {
      throw InputError({}, std::string("cannot load OpenFAST: ") + error.what(),
                       "install conda-forge's openfast, as `make openfast` does, or set "
                       "WAKELINE_OPENFAST_LIBRARY to the path of libopenfastlib.so");
    }
  }

  static std::vector<std::filesystem::path> candidates() {
    using std::filesystem::path;
    const path name = "libopenfastlib.so";
    const char* chosen = std::getenv("WAKELINE_OPENFAST_LIBRARY");
    if (chosen != nullptr && *chosen != '\0') return {chosen};
    std::error_code unknown;
    std::vector places{
        read_symlink(path("/proc/self/exe"), unknown).parent_path() / "openfast/lib" / name, name};
    if (const char* conda = std::getenv("CONDA_PREFIX")) {
      places.insert(places.begin(), path(conda) / "lib" / name);
    }
    return places;
  }

  using Symbol = SharedLibrary::Symbol;

  /// One that only gfortran's builds have.
  struct GnuSymbol : Symbol {
    template <class Function>
    operator Function*() const try {
      return library.function<Function>(name);
    } catch (const Error&) {
      throw Error(library.file_of("FAST_ExtInfw_Init").string() +
                  " was built with another compiler than gfortran, such as Intel's, and Wakeline "
                  "needs gfortran's run-time library to manage OpenFAST's files");
    }
  };

  SharedLibrary library{candidates()};
  std::filesystem::path file = library.file_of("FAST_ExtInfw_Init");

  void (*allocate)(int* count, int*, Text) = Symbol{library, "FAST_AllocateTurbines"};
  void (*deallocate)(int*, Text) = Symbol{library, "FAST_DeallocateTurbines"};
  void (*initialise)(int* slot, double* last_time, Text deck, int* name_suffix, Text output_root,
                     int* blade_points, int* tower_points, float* base, int* abort_level,
                     double* flow_step, double* step, int* inflow_type, int* blades,
                     int* blade_nodes, int* tower_nodes, int* clustering, ExternalLoads*,
                     ExternalWind*, int*, Text) = Symbol{library, "FAST_ExtInfw_Init"};
  void (*restart)(int* slot, Text root, int* abort_level, double* step, int* blades,
                  int* blade_nodes, int* tower_nodes, int* steps, ExternalLoads*, ExternalWind*,
                  int*, Text) = Symbol{library, "FAST_ExtInfw_Restart"};
  void (*first_solution)(int* slot, int*, Text) = Symbol{library, "FAST_CFD_Solution0"};
  void (*step)(int* slot, int*, Text) = Symbol{library, "FAST_CFD_Step"};
  void (*hub)(int* slot, float* position, float* angular_velocity, double* orientation, int*,
              Text) = Symbol{library, "FAST_HubPosition"};
  void (*checkpoint)(int* slot, Text root, int*, Text) = Symbol{library, "FAST_CreateCheckpoint"};
  void (*end)(int* slot, bool* exit) = Symbol{library, "FAST_End"};
  /// Of the Fortran run-time library. With no unit, it flushes all.
  void (*flush)(int* unit) = GnuSymbol{{library, "_gfortran_flush_i4"}};
  void (*open)(int* unit, const char* file, int*, Text, std::size_t file_length,
               std::size_t message_length) = GnuSymbol{{library, "__nwtc_io_MOD_openfoutfile"}};

  /// Fortran's units. OpenFAST takes the lowest free one for each file.
  static constexpr int console_unit = 6, first_file_unit = 10;

  void connect(int unit, std::string_view output) const {
    int status = 0;
    FortranText message;
    open(&unit, output.data(), &status, &message, output.size(), message.letters.size() - 1);
  }
};

}  // namespace wakeline::turbine
