file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(flat_bench ${sources})
target_compile_definitions(flat_bench PRIVATE KERNELS_FOLDER="${PROJECT_SOURCE_DIR}/benchmarks/kernels")
target_link_libraries(flat_bench PRIVATE clframe opencl_headers ${CMAKE_DL_LIBS})

# The Python benchmark compiles this itself. Here it gets the warnings and the linter.
add_library(plain_launch OBJECT ../python/plain_launch.c)
