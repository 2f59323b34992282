find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_path(CLFRAME_OPENCL_INCLUDE CL/cl.h HINTS ${CLFRAME_OPENCL_HEADERS} REQUIRED)

# Everything that the headers can declare, with nothing marked as deprecated.
add_library(opencl_headers INTERFACE)
target_include_directories(opencl_headers SYSTEM INTERFACE ${CLFRAME_OPENCL_INCLUDE})
target_compile_definitions(opencl_headers INTERFACE CL_TARGET_OPENCL_VERSION=300
                           CL_ENABLE_BETA_EXTENSIONS)
foreach(version 1_0 1_1 1_2 2_0 2_1 2_2)
  target_compile_definitions(opencl_headers INTERFACE CL_USE_DEPRECATED_OPENCL_${version}_APIS)
endforeach()

add_subdirectory(conformance)
add_subdirectory(fake_driver)
add_subdirectory(packages)
add_subdirectory(runtime)
if(CLFRAME_BUILD_GENERATOR)
  add_subdirectory(generator)
endif()
