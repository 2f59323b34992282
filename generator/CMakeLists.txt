list(APPEND CMAKE_MODULE_PATH ${CMAKE_CURRENT_SOURCE_DIR}/cmake)
find_package(LibClang REQUIRED)
find_package(fmt REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
# The target has a namespace from yaml-cpp 0.8 on.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml_target yaml-cpp::yaml-cpp)
else()
  set(yaml_target yaml-cpp)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
add_library(clframe_generator STATIC ${sources})
target_include_directories(clframe_generator PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(clframe_generator
  PUBLIC fmt::fmt
  PRIVATE LibClang::LibClang nlohmann_json::nlohmann_json ${yaml_target})
# Most of a run is spent in libclang, so more optimisation would only slow the build.
if(NOT MSVC)
  target_compile_options(clframe_generator PRIVATE $<$<CONFIG:Release>:-O1>)
endif()
