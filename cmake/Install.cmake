# The program, the shared library, and the few headers that are its interface.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Until 1.0 a minor release may change the interface.
set_target_properties(wakeline PROPERTIES
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(wakeline INTERFACE cxx_std_20)
# Dependencies outside the system's folders, as with conda or modules, must still be found.
set_target_properties(wakeline wakeline_cli PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS wakeline_cli)
install(TARGETS wakeline EXPORT wakeline INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES src/wakeline/core/error.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wakeline/core)
install(FILES src/wakeline/run/simulation.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wakeline/run)
install(FILES LICENSE docs/licences.md TYPE DOC)

# Every dependency is private, so the exported target is the whole package.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/wakeline)
install(EXPORT wakeline NAMESPACE wakeline:: FILE wakelineConfig.cmake
        DESTINATION ${package_folder})
write_basic_package_version_file(wakelineConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/wakelineConfigVersion.cmake DESTINATION ${package_folder})
