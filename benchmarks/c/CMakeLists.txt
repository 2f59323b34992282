file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(flat_bench ${sources})
target_link_libraries(flat_bench PRIVATE clframe opencl_headers ${CMAKE_DL_LIBS})
