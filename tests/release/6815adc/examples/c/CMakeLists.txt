# On its own, this folder builds against an installed clframe.
cmake_minimum_required(VERSION 3.20)
project(clframe_examples LANGUAGES C)
if(NOT TARGET clframe::clframe)
  find_package(clframe 1.0 REQUIRED)
endif()

add_executable(vector_add vector_add.c)
target_link_libraries(vector_add PRIVATE clframe::clframe)
