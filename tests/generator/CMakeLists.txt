add_executable(configuration_fuzz configuration_fuzz.cpp)
target_link_libraries(configuration_fuzz PRIVATE clframe_generator GTest::gtest_main)
target_compile_definitions(configuration_fuzz PRIVATE
  CONFIGURATION_FILE="${PROJECT_SOURCE_DIR}/opencl.yaml" HEADERS_FOLDER="${CLFRAME_OPENCL_INCLUDE}")
add_test(NAME configuration_fuzz COMMAND configuration_fuzz)
