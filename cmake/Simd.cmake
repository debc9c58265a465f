# The baseline is always built, so the program runs wherever it is moved. Of the wider sets, a build
# for this machine has those that its processor can run.
set(wakeline_instruction_sets baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(wakeline_flags_avx2 -mavx2 -mfma)
  set(wakeline_flags_avx512 -mavx512f -mavx512cd -mavx512dq -mavx512bw -mfma)
  set(features "")
  if(NOT wakeline_portable AND EXISTS /proc/cpuinfo)
    file(STRINGS /proc/cpuinfo features REGEX "^flags" LIMIT_COUNT 1)
  endif()
  foreach(set avx2 avx512)
    if(NOT features OR features MATCHES " ${set}")
      list(APPEND wakeline_instruction_sets ${set})
      string(TOUPPER WAKELINE_WITH_${set} definition)
      add_compile_definitions(${definition})
    endif()
  endforeach()
endif()
list(JOIN wakeline_instruction_sets ", " sets)
message(STATUS "Building the CPU kernels for ${sets}")

# Turns the attributes that force inlining into one that does nothing.
set(wakeline_unforced_inlining -Dalways_inline=unused -Dflatten=unused)

# Compiles the sources into the layer once for each instruction set, optimised in any build type.
function(wakeline_simd_sources layer)
  set(level -O3)
  if(WAKELINE_SANITIZE)
    set(level -O1)  # tuning code that is full of checks takes minutes
  endif()
  list(GET wakeline_instruction_sets -1 widest)
  foreach(set ${wakeline_instruction_sets})
    add_library(${layer}_${set} OBJECT ${ARGN})
    target_compile_definitions(${layer}_${set} PRIVATE WAKELINE_INSTRUCTION_SET=${set})
    target_compile_options(${layer}_${set} PRIVATE ${level} ${wakeline_flags_${set}})
    target_include_directories(${layer}_${set} PRIVATE
                               $<TARGET_PROPERTY:${layer},INCLUDE_DIRECTORIES>)
    target_sources(${layer} PRIVATE $<TARGET_OBJECTS:${layer}_${set}>)
    # The loops are the same for every set, so clang-tidy and editors are told of one.
    if(NOT set STREQUAL widest)
      set_target_properties(${layer}_${set} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
      # Only a few short tests run the narrower sets.
      if(WAKELINE_SANITIZE)
        target_compile_options(${layer}_${set} PRIVATE ${wakeline_seldom_run}
                               ${wakeline_unforced_inlining} -Wno-uninitialized)
      endif()
    endif()
  endforeach()
  # Where the one machine has better, the baseline must only be right. Without forced inlining it
  # gives the same bits, up to ten times more slowly, and compiles in half the time.
  if(NOT wakeline_portable AND NOT widest STREQUAL "baseline" AND NOT WAKELINE_SANITIZE)
    target_compile_options(${layer}_baseline PRIVATE -O2 ${wakeline_unforced_inlining})
  endif()
  # Under the sanitizers, forced inlining slows the compiler and hardly speeds the tests.
  if(WAKELINE_SANITIZE)
    target_compile_options(${layer} PRIVATE ${wakeline_unforced_inlining})
  endif()
  # GCC must keep a cell's packs out of memory (without that, AVX2 runs four times slower), and
  # interleave the loops' independent halves before it allocates registers. Version 12 also takes
  # the deliberately undefined operands of its own AVX-512 intrinsics for mistakes.
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT WAKELINE_SANITIZE)
    set_source_files_properties(${ARGN} PROPERTIES COMPILE_OPTIONS
      "--param=sra-max-scalarization-size-Ospeed=2048;-fschedule-insns;-fsched-pressure;-Wno-maybe-uninitialized;-Wno-uninitialized")
    # Longer searches through the inlined plane loops take a fifth of the time, and gain no speed.
    set_property(SOURCE cpu/plane_loops.cpp cpu/flow_loops.cpp cpu/picture_loops.cpp
                        cpu/stirring_loops.cpp APPEND PROPERTY COMPILE_OPTIONS
                 --param=sccvn-max-alias-queries-per-access=60)
  endif()
endfunction()

# With the sanitizers' checks in them, fully inlined kernels take too long to compile. The compiler
# still inlines what it chooses, without which they run several times more slowly.
function(wakeline_uninlined_if_sanitized layer)
  if(NOT WAKELINE_SANITIZE)
    return()
  endif()
  list(TRANSFORM wakeline_instruction_sets PREPEND ${layer}_ OUTPUT_VARIABLE loops)
  foreach(target ${layer} ${loops})
    if(TARGET ${target})
      target_compile_options(${target} PRIVATE ${wakeline_unforced_inlining} -Wno-uninitialized)
    endif()
  endforeach()
endfunction()
