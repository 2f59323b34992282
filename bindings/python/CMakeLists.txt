# What `pip` builds: the runtime alone, placed inside the package.
cmake_minimum_required(VERSION 3.20)
project(clframe_python LANGUAGES CXX)

set(CLFRAME_BUILD_GENERATOR OFF)
add_subdirectory(../.. clframe EXCLUDE_FROM_ALL)
set_target_properties(clframe PROPERTIES EXCLUDE_FROM_ALL OFF NO_SONAME ON)
set_property(TARGET clframe PROPERTY VERSION)
set_property(TARGET clframe PROPERTY SOVERSION)
if(WIN32)
  set_target_properties(clframe PROPERTIES PREFIX "")
endif()

# An interpreter may bring a libstdc++ that is older than the compiler's, as conda's do.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static-libstdc++ has_static_libstdcxx)
  if(has_static_libstdcxx)
    target_link_options(clframe PRIVATE -static-libstdc++ LINKER:--gc-sections)
  endif()
endif()

install(TARGETS clframe LIBRARY DESTINATION clframe RUNTIME DESTINATION clframe)
