// The other tests rely on the fake driver to notice misuse, so these show that it does.
#include "support/fixtures.hpp"

namespace test {
namespace {

#define DIRECT(function) reinterpret_cast<decltype(&function)>(fake_symbol(#function))

class FakeDriver : public testing::Test {
 protected:
  FakeDriver() {
    fake("platforms 2; version 0 1.2");
    DIRECT(clGetPlatformIDs)(2, platforms, nullptr);
    DIRECT(clGetDeviceIDs)(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, nullptr);
    context = DIRECT(clCreateContext)(nullptr, 1, &device, nullptr, nullptr, nullptr);
    buffer = DIRECT(clCreateBuffer)(context, 0, 4, nullptr, nullptr);
  }

  cl_platform_id platforms[2]{};
  cl_device_id device = nullptr;
  cl_context context;
  cl_mem buffer;
};

TEST_F(FakeDriver, ReportsLeaksOverReleasesAndUseAfterRelease) {
  EXPECT_HAS(fake("leaks"), "context", "mem");
  EXPECT_EQ(DIRECT(clReleaseContext)(context), CL_SUCCESS);
  EXPECT_EQ(fake("live; problems"), "1");
  EXPECT_EQ(DIRECT(clReleaseContext)(context), CL_INVALID_CONTEXT);
  EXPECT_EQ(DIRECT(clReleaseMemObject)(buffer), CL_SUCCESS);
  EXPECT_EQ(DIRECT(clRetainMemObject)(buffer), CL_INVALID_MEM_OBJECT);
  EXPECT_HAS(fake("problems"), "over-release of context", "use after release of mem");
}

TEST_F(FakeDriver, ReportsFunctionsThatAreTooNewOrAnotherPlatforms) {
  EXPECT_EQ(DIRECT(clSVMAlloc)(context, 0, 4, 0), nullptr);
  const auto terminate = reinterpret_cast<clTerminateContextKHR_fn>(
      DIRECT(clGetExtensionFunctionAddressForPlatform)(platforms[1], "clTerminateContextKHR"));
  EXPECT_EQ(terminate(context), CL_INVALID_OPERATION);
  EXPECT_HAS(fake("problems"), "clSVMAlloc: the platform lacks", "another platform's pointer");
}

TEST_F(FakeDriver, TakesFunctionsFromAPlugin) {
  fake("record; plugin " FAKE_PLUGIN_PATH);
  const auto twice = reinterpret_cast<cl_int (*)(cl_device_id, cl_uint, cl_uint*)>(
      DIRECT(clGetExtensionFunctionAddressForPlatform)(platforms[0], "clDoubleNumberEXAMPLE"));
  cl_uint result = 0;
  EXPECT_EQ(twice(device, 21, &result), CL_SUCCESS);
  EXPECT_EQ(result, 42U);
  EXPECT_HAS(fake("trace"), "clDoubleNumberEXAMPLE(number=21)");
}

using FakeDriverAtRest = Checked;

TEST_F(FakeDriverAtRest, ALaunchAndItsEventTakeNoLockedPath) {
  fake("noop");
  const Workplace place;
  const Id add = place.add_kernel();
  const Id values = place.buffer(4);
  const Launch launch{add, place.queue, {1}, {values, values, values, 1}};
  launch.run();
  fake("record");
  run(clf_event_wait, launch.start());
  EXPECT_EQ(fake("trace"), "");
}

}  // namespace
}  // namespace test
