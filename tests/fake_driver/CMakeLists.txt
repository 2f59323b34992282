set(tables ${CMAKE_CURRENT_BINARY_DIR}/tables)
add_custom_command(
  OUTPUT ${tables}/functions.inc
  COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/list_functions.py
          ${CLFRAME_OPENCL_INCLUDE}/CL ${tables}/functions.inc
  DEPENDS list_functions.py ${CLFRAME_OPENCL_INCLUDE}/CL/cl.h)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(fake_opencl SHARED ${sources} ${tables}/functions.inc)
target_include_directories(fake_opencl PRIVATE ${tables} INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fake_opencl PRIVATE opencl_headers Threads::Threads ${CMAKE_DL_LIBS})
set_target_properties(fake_opencl PROPERTIES CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)
target_compile_options(fake_opencl PRIVATE -O1)
set_source_files_properties(entry.cpp PROPERTIES COMPILE_OPTIONS -O2)

add_library(fake_opencl_plugin SHARED plugin_example.c)
target_link_libraries(fake_opencl_plugin PRIVATE fake_opencl opencl_headers)
