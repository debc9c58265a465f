# Sets wakeline_with_cuda, from WAKELINE_CUDA, the machine and whether nvcc is found.
set(WAKELINE_CUDA AUTO CACHE STRING
    "Build for NVIDIA GPUs: ON, OFF, or AUTO for where there is nvcc, and a GPU or a portable build")
wakeline_check_switch(WAKELINE_CUDA)
set(wakeline_with_cuda OFF)

# Sets `result` to the compute capabilities of this machine's GPUs, such as 90.
function(wakeline_local_gpus result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader TIMEOUT 30
                  RESULT_VARIABLE status OUTPUT_VARIABLE listed ERROR_QUIET)
  set(capabilities "")
  if(status EQUAL 0)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${listed}")
    list(TRANSFORM capabilities REPLACE "\\." "")
    list(REMOVE_DUPLICATES capabilities)
  endif()
  set(${result} "${capabilities}" PARENT_SCOPE)
endfunction()

# Sets `result` to what nvcc should compile: `gpus` if it can, and otherwise machine code for the
# A100 and H100, and PTX that the driver compiles for any other GPU.
function(wakeline_cuda_architectures result gpus)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --list-gpu-code OUTPUT_VARIABLE known ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  foreach(gpu ${gpus})
    if(gpu LESS 75 OR NOT gpu IN_LIST known)
      set(gpus "")
    endif()
  endforeach()
  if(wakeline_portable OR NOT gpus)
    set(gpus 75-virtual 80-real 90)
  endif()
  set(${result} ${gpus} PARENT_SCOPE)
endfunction()

if(NOT WAKELINE_CUDA)
  message(STATUS "Building without CUDA, as WAKELINE_CUDA is off")
  return()
endif()

wakeline_local_gpus(wakeline_gpus)
# An old driver does not tell the capability, but it has its device file.
if(WAKELINE_CUDA STREQUAL "AUTO" AND NOT (wakeline_portable OR wakeline_gpus OR EXISTS /dev/nvidiactl))
  message(STATUS "Building without CUDA, as there is no GPU; WAKELINE_CUDA=ON builds it anyway")
  return()
endif()

if(NOT CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)  # nvcc may have come since the last search
  include(CheckLanguage)
  check_language(CUDA)
endif()
if(NOT CMAKE_CUDA_COMPILER)
  if(NOT WAKELINE_CUDA STREQUAL "AUTO")
    message(FATAL_ERROR "WAKELINE_CUDA is on, but no working nvcc was found. Put the CUDA toolkit's "
                        "on the path, or set WAKELINE_CUDA=AUTO.")
  endif()
  message(STATUS "Building without CUDA, as no working nvcc was found")
  return()
endif()

set(wakeline_with_cuda ON)
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  wakeline_cuda_architectures(CMAKE_CUDA_ARCHITECTURES "${wakeline_gpus}")
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
message(STATUS "Building with CUDA, for ${CMAKE_CUDA_ARCHITECTURES}")

set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)  # unknown to CMake before 3.25.2
set(CMAKE_CUDA_VISIBILITY_PRESET hidden)
# As on the CPU: nothing fused unless the source says so, and denormals flushed.
string(APPEND CMAKE_CUDA_FLAGS " --fmad=false --ftz=true -Xcompiler=-ffp-contract=off"
                               " --expt-relaxed-constexpr"
                               " -Xptxas=--warn-on-spills,--warn-on-local-memory-usage")
if(WAKELINE_WERROR)
  string(APPEND CMAKE_CUDA_FLAGS " --Werror=all-warnings -Xptxas=--warning-as-error")
endif()
