list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
find_package(LibClang REQUIRED)
find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# utfcpp is only headers, and not every package of it has CMake files.
find_path(UTFCPP_INCLUDE_DIR utf8/core.h PATH_SUFFIXES utf8cpp REQUIRED)
# The target has a namespace from yaml-cpp 0.8 on.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_target yaml-cpp::yaml-cpp)
else()
  set(yaml_target yaml-cpp)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
include(EmbedFiles)
embed_files(runtime_header_files runtime/include clframe/*.h)
embed_files(library_files generator/libraries *.yaml)
embed_files(description_files generator/descriptions *.yaml)
embed_files(migration_files generator/config/migrations *.yaml)
embed_files(clang_header_files include opencl-c*.h ${LibClang_RESOURCE_DIR})
add_library(clframe_generator STATIC ${sources}
  ${CMAKE_CURRENT_BINARY_DIR}/clang_header_files.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/runtime_header_files.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/description_files.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/library_files.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/migration_files.cpp)
target_include_directories(clframe_generator SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
target_include_directories(clframe_generator PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(clframe_generator
  PUBLIC fmt::fmt
  PRIVATE LibClang::LibClang nlohmann_json::nlohmann_json ${yaml_target})

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(clframe-gen ${cli_sources})
target_link_libraries(clframe-gen PRIVATE clframe_generator CLI11::CLI11)
set_target_properties(clframe-gen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
file(RELATIVE_PATH data_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/clframe)
set(CLFRAME_CHECKOUT ${PROJECT_SOURCE_DIR} CACHE PATH
    "Where a clframe-gen that has not been installed finds opencl.yaml")
mark_as_advanced(CLFRAME_CHECKOUT)
set_property(SOURCE cli/main.cpp PROPERTY COMPILE_DEFINITIONS CLFRAME_VERSION="${PROJECT_VERSION}")
set_property(SOURCE cli/generate.cpp PROPERTY COMPILE_DEFINITIONS
  CLFRAME_CHECKOUT="${CLFRAME_CHECKOUT}" CLFRAME_DATA_FROM_BIN="${data_from_bin}"
  CLFRAME_DATA="${CMAKE_INSTALL_FULL_DATADIR}/clframe")
install(TARGETS clframe-gen)
install(FILES ${PROJECT_SOURCE_DIR}/opencl.yaml DESTINATION ${CMAKE_INSTALL_DATADIR}/clframe)

# Most of a run is spent in libclang, so more optimisation would only slow the build.
if(NOT MSVC)
  target_compile_options(clframe_generator PUBLIC $<$<CONFIG:Release>:-O1>)
endif()
