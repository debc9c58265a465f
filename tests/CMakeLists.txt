find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_custom_target(unit_tests)
wakeline_precompiled(tests OPTIONS -O0 HEADERS <gmock/gmock.h> <gtest/gtest.h> <rapidcheck.h>
                     LINK GTest::gmock_main rapidcheck)

# Of an inline function the linker keeps the first copy. Were that a test's unoptimised one, the
# layers' own loops would call it too, which under the sanitizers halves their speed.
function(wakeline_link_hot_layers_first target linked)
  foreach(layer lattice wind water)
    if(linked MATCHES ${layer})
      target_sources(${target} PRIVATE $<TARGET_OBJECTS:wakeline_${layer}>)
    endif()
  endforeach()
  if(linked MATCHES "geometry|lattice|water")
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:wakeline_geometry>)
  endif()
endfunction()

# wakeline_tests(LAYER SOURCES ... [LINK ...]) builds one layer's tests as LAYER_tests.
function(wakeline_tests layer)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_executable(${layer}_tests ${arg_SOURCES})
  target_include_directories(${layer}_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${layer}_tests PRIVATE WAKELINE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  add_dependencies(unit_tests ${layer}_tests)
  # Tests spend their time in the layers, and their build in parsing the same headers.
  wakeline_one_unit(${layer}_tests)
  wakeline_use_precompiled(${layer}_tests tests)
  target_compile_options(${layer}_tests PRIVATE -O0)
  target_link_libraries(${layer}_tests PRIVATE $<TARGET_NAME_IF_EXISTS:wakeline_${layer}> ${arg_LINK}
                        GTest::gmock_main rapidcheck)
  if(WAKELINE_SANITIZE)
    wakeline_link_hot_layers_first(${layer}_tests "${layer};${arg_LINK}")
  endif()
  gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST
                       PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_subdirectory(host_launcher)
foreach(layer core exec grid geometry lattice wind water case io run study studio device fuzz)
  add_subdirectory(${layer})
endforeach()
