find_package(nlohmann_json REQUIRED)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
# The library hides this unit, so its test has a copy.
set(foreign_call ${PROJECT_SOURCE_DIR}/runtime/src/os/foreign_call.cpp)
set_source_files_properties(${foreign_call} foreign_call_test.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/runtime/src)
add_executable(runtime_tests ${sources} ${foreign_call})
add_dependencies(runtime_tests fake_opencl fake_opencl_plugin)
target_compile_options(runtime_tests PRIVATE -O0)
set_target_properties(runtime_tests PROPERTIES UNITY_BUILD ${CLFRAME_UNITY_BUILD}
                      UNITY_BUILD_BATCH_SIZE 10)
target_compile_definitions(runtime_tests PRIVATE
  SOURCE_ROOT="${PROJECT_SOURCE_DIR}"
  CLFRAME_PATH="$<TARGET_FILE:clframe>"
  FAKE_DRIVER_PATH="$<TARGET_FILE:fake_opencl>"
  FAKE_PLUGIN_PATH="$<TARGET_FILE:fake_opencl_plugin>")
target_link_libraries(runtime_tests PRIVATE clframe opencl_headers GTest::gtest_main
                      nlohmann_json::nlohmann_json Threads::Threads ${CMAKE_DL_LIBS})

# A suite named Fake* needs the fake driver, and one named Real* a driver that runs kernels. The
# others take any. Each test on the fake driver, and each of Hazard*, has a process of its own.
set(fake_vendors ${CMAKE_CURRENT_BINARY_DIR}/fake)
file(GENERATE OUTPUT ${fake_vendors}/fake.icd CONTENT "$<TARGET_FILE:fake_opencl>\n")
set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
gtest_discover_tests(runtime_tests TEST_PREFIX fake. TEST_FILTER "-Real*" ${discovery}
                     PROPERTIES TIMEOUT 120 ENVIRONMENT OCL_ICD_VENDORS=${fake_vendors})

foreach(driver pocl pocl-debian oclgrind intel rusticl)
  set(on_driver ${PROJECT_SOURCE_DIR}/scripts/on-driver ${driver})
  add_test(NAME ${driver}.features COMMAND ${on_driver} $<TARGET_FILE:runtime_tests> --gtest_brief=1
           "--gtest_filter=-Fake*:Hazard*:Frame*")
  add_test(NAME ${driver}.hazards COMMAND ${on_driver}
           ${CMAKE_CURRENT_SOURCE_DIR}/run-each $<TARGET_FILE:runtime_tests> "Hazard*")
  set_tests_properties(${driver}.features ${driver}.hazards PROPERTIES TIMEOUT 600)
endforeach()
