find_package(GTest REQUIRED)
find_path(CLFRAME_OPENCL_INCLUDE CL/cl.h HINTS ${CLFRAME_OPENCL_HEADERS} REQUIRED)

add_subdirectory(fake_driver)
add_subdirectory(runtime)
if(CLFRAME_BUILD_GENERATOR)
  add_subdirectory(generator)
endif()
