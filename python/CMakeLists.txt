find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
wakeline_require(Python_FOUND python3-dev)
wakeline_report_missing()
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(wakeline_python NB_SUPPRESS_WARNINGS native.cpp studies.cpp)
target_compile_options(nanobind-static PRIVATE -w)
wakeline_one_unit(nanobind-static)
target_compile_definitions(wakeline_python PRIVATE WAKELINE_VERSION="${PROJECT_VERSION}")
target_link_libraries(wakeline_python PRIVATE wakeline_study wakeline_examples)

# With build/python on PYTHONPATH, the package runs from the checkout.
set(package ${CMAKE_CURRENT_BINARY_DIR}/wakeline)
set_target_properties(wakeline_python PROPERTIES
  OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
file(MAKE_DIRECTORY ${package})
file(GLOB sources CONFIGURE_DEPENDS wakeline/*.py wakeline/*.pyi wakeline/py.typed wakeline/envs)
foreach(source ${sources})
  cmake_path(GET source FILENAME name)
  file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS wakeline_python DESTINATION wakeline COMPONENT python)
  install(TARGETS wakeline_cli DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python)
endif()
