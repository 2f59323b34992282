cmake_minimum_required(VERSION 3.20)
# The project's version is kept in Cargo.toml, since Cargo can read it from nowhere else.
file(STRINGS Cargo.toml version_line REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)
project(clframe VERSION ${version} LANGUAGES C CXX
        DESCRIPTION "A checked, flat C ABI over OpenCL")

option(CLFRAME_BUILD_GENERATOR "Build clframe-gen, which needs libclang" ON)
option(CLFRAME_BUILD_TESTS "Build the tests, the fake driver, and the C examples and benchmarks" OFF)
option(CLFRAME_WERROR "Treat compiler warnings as errors" OFF)
set(CLFRAME_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")
# Most of a compiler's time goes to the standard library's headers, so a unity build takes less than
# half as long. For development it is off, since editors and clang-tidy want a command for each file.
include(CMakeDependentOption)
cmake_dependent_option(CLFRAME_UNITY_BUILD "Compile each folder of the runtime as one file" ON
                       "NOT CLFRAME_BUILD_TESTS OR CLFRAME_SANITIZE OR CMAKE_CROSSCOMPILING" OFF)
option(CLFRAME_ONE_UNIT "Join the unity build's files into one: less work, but all on one core" OFF)
set(CLFRAME_OPENCL_HEADERS "" CACHE PATH "The folder that holds CL/, for the tests")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(NOT MSVC)
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
  if(CLFRAME_WERROR)
    add_compile_options(-Werror)
  endif()
endif()
if(CLFRAME_SANITIZE)
  add_compile_options(-fsanitize=${CLFRAME_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g1)
  add_link_options(-fsanitize=${CLFRAME_SANITIZE})
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)

add_subdirectory(runtime)
if(CLFRAME_BUILD_GENERATOR)
  add_subdirectory(generator)
endif()
if(CLFRAME_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(benchmarks/c)
    add_subdirectory(examples/c)
  endif()
endif()
