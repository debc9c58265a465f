cmake_minimum_required(VERSION 3.22)
project(wakeline VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Loads on bodies in a flow, and the wakes behind them")

option(WAKELINE_CUDA "Use CUDA if it is found" ON)
option(WAKELINE_MPI "Use MPI if it is found" ON)
option(WAKELINE_TESTS "Build the tests" OFF)
option(WAKELINE_WERROR "Treat warnings as errors" OFF)
option(WAKELINE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Compiler.cmake)
include(cmake/Cuda.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)
include(cmake/Simd.cmake)

foreach(layer core exec grid geometry turbine lattice wind water case output run)
  add_subdirectory(src/wakeline/${layer})
endforeach()
add_subdirectory(examples)
add_subdirectory(validation)
add_subdirectory(studio)
add_subdirectory(cli)

include(cmake/Install.cmake)

if(WAKELINE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
