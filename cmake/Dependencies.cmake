# Notes the Debian package to ask for, unless the variable `found` is true.
macro(wakeline_require found package)
  if(NOT ${found})
    list(APPEND wakeline_missing ${package})
  endif()
endmacro()

function(wakeline_report_missing)
  if(wakeline_missing)
    list(JOIN wakeline_missing " " packages)
    message(FATAL_ERROR "Wakeline needs system libraries that are missing. On Debian or Ubuntu:\n"
                        "    sudo apt-get install ${packages}\n"
                        "Elsewhere, or without root, build in the conda environment of environment.yml.")
  endif()
endfunction()

macro(wakeline_find package name)
  find_package(${name} ${ARGN} QUIET)
  wakeline_require(${name}_FOUND ${package})
endmacro()

macro(wakeline_find_module package name)
  if(PkgConfig_FOUND)
    pkg_check_modules(${name} QUIET IMPORTED_TARGET ${ARGN})
  endif()
  wakeline_require(${name}_FOUND ${package})
endmacro()

wakeline_find(libboost-dev Boost 1.74 CONFIG)
wakeline_find(libcli11-dev CLI11)
wakeline_find(libfmt-dev fmt)
wakeline_find(libhdf5-dev HDF5 COMPONENTS C)
wakeline_find(nlohmann-json3-dev nlohmann_json)
wakeline_find(libpugixml-dev pugixml)
wakeline_find(libc6-dev Threads)
wakeline_find(libtomlplusplus-dev tomlplusplus)
wakeline_find(libxsimd-dev xsimd)
wakeline_find(pkgconf PkgConfig)
wakeline_find_module(libassimp-dev assimp assimp>=5.2)
wakeline_find_module(libcairo2-dev cairo cairo)
wakeline_find_module(libfftw3-dev fftw fftw3 fftw3f)
wakeline_find_module(libgeos-dev geos geos>=3.10)
wakeline_find_module(libmuparser-dev muparser muparser)
wakeline_find_module(libpng-dev png libpng>=1.6.22)
wakeline_find_module(libxxhash-dev xxhash libxxhash)
wakeline_report_missing()

# Debian's xsimd 8 links to xtl without finding it, for complex numbers that are not used here.
set_property(TARGET xsimd PROPERTY INTERFACE_LINK_LIBRARIES "")

if(WAKELINE_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI COMPONENTS CXX)
endif()
