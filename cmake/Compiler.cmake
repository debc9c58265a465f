include(${CMAKE_CURRENT_LIST_DIR}/Machine.cmake)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(oldest_GNU 11)
set(oldest_Clang 14)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${oldest_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, "
                      "and Wakeline needs GCC ${oldest_GNU} or Clang ${oldest_Clang}, or later.\n"
                      "Delete the build folder. Then name a newer compiler in CXX, or build in the "
                      "conda environment of environment.yml.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(WAKELINE_CCACHE ccache)
foreach(language CXX CUDA)
  if(WAKELINE_CCACHE AND NOT CMAKE_${language}_COMPILER_LAUNCHER)
    # Without this setting, ccache passes over whatever uses a precompiled header.
    set(CMAKE_${language}_COMPILER_LAUNCHER
        env CCACHE_SLOPPINESS=pch_defines,time_macros ${WAKELINE_CCACHE})
  endif()
endforeach()

# GCC otherwise spends a tenth of its time collecting garbage. A job has 2 GiB (scripts/jobs.cmake).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(APPEND CMAKE_CXX_FLAGS " --param=ggc-min-heapsize=1000000")
endif()

# Results are equal to the bit only if the compiler fuses nothing on its own.
string(APPEND CMAKE_CXX_FLAGS " -ffp-contract=off")

string(APPEND CMAKE_CXX_FLAGS " -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers")
if(WAKELINE_WERROR)
  string(APPEND CMAKE_CXX_FLAGS " -Werror")
endif()

if(WAKELINE_SANITIZE)
  string(APPEND CMAKE_CXX_FLAGS " -fsanitize=address,undefined,float-cast-overflow"
                                " -fno-sanitize-recover=all")
  # With a call to report each bad pointer, even std::array's operator[] is too long to inline.
  # These checks trap instead, and ASan then prints the stack.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    string(APPEND CMAKE_CXX_FLAGS " -fsanitize-trap=null,alignment,pointer-overflow,object-size,bounds")
    # The same checks as calls, for code that takes longer to compile than to run.
    set(wakeline_seldom_run -fsanitize-address-outline-instrumentation)
  endif()
  add_compile_definitions(_GLIBCXX_ASSERTIONS WAKELINE_SANITIZED)
  add_link_options(-fsanitize=address,undefined)
  # The default linker takes seconds over each instrumented program.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=lld WAKELINE_HAS_LLD)
  if(WAKELINE_HAS_LLD)
    add_link_options(-fuse-ld=lld)
  endif()
endif()
