# The library, its tool, its headers, and what find_package(clframe) and pkg-config read. All paths
# in those are relative, so the installed tree can be moved.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/clframe)

install(TARGETS clframe EXPORT clframe)
install(TARGETS clframe-tool)
install(DIRECTORY include/ generated/include/ TYPE INCLUDE)
install(EXPORT clframe NAMESPACE clframe:: FILE clframe-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(clframe-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clframe-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_library ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/clframe.pc.in clframe.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/clframe.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/NOTICE TYPE DOC)
