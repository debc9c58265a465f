# Sets wakeline_with_cuda, from WAKELINE_CUDA and from whether nvcc is found.
set(wakeline_with_cuda OFF)
if(WAKELINE_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    set(wakeline_with_cuda ON)
  endif()
endif()
if(NOT wakeline_with_cuda)
  message(STATUS "Building without CUDA")
  return()
endif()

# Machine code for the A100 and H100, and PTX that the driver compiles for any other GPU.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(CMAKE_CUDA_ARCHITECTURES 75-virtual 80-real 90-real)
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)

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
