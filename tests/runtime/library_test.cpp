// The library itself: what it exports, and how it finds the loader, the drivers and a device.
#if !defined(_WIN32)
#include <dlfcn.h>
#endif

#include <cstdio>
#include <set>

#include "support/api.hpp"

namespace test {
namespace {

using FakeLibrary = Checked;

#if !defined(_WIN32)
std::set<std::string> exports_of(const std::string& path) {
  const std::string command = "nm --dynamic --defined-only --format=just-symbols '" + path + "'";
  const std::unique_ptr<FILE, int (*)(FILE*)> output(popen(command.c_str(), "r"), pclose);
  std::set<std::string> names;
  for (char name[4096]; std::fscanf(output.get(), "%4095s", name) == 1;) names.insert(name);
  return names;
}

TEST_F(FakeLibrary, ExportsTheFlatFunctionsAndNothingElse) {
  std::set<std::string> exports = exports_of(CLFRAME_PATH);
  for (const std::string& name : api().flat_functions) EXPECT_EQ(exports.erase(name), 1U) << name;
  EXPECT_EQ(exports, std::set<std::string>());
}

TEST_F(FakeLibrary, TheLoadersSymbolsStayLocal) {
  get(clf_device_preferred);
  EXPECT_EQ(dlsym(RTLD_DEFAULT, "clFinish"), nullptr);
}
#endif

TEST_F(FakeLibrary, ChecksABindingsRequirementsWithoutALoader) {
  setenv("CLFRAME_OPENCL", "/nowhere/libOpenCL.so", 1);
  std::string all;
  for (const std::string& requirement : api().requirements) all += requirement + " ";
  run(clf_abi_check, all);
  EXPECT_ERROR(attempt(clf_abi_check, all + "clf_from_the_future:00000000"), CLF_LIBRARY_MISMATCH,
               "clf_from_the_future");
  EXPECT_ERROR(attempt(clf_abi_check, "clf_event_wait:00000000"), CLF_LIBRARY_MISMATCH,
               "clf_event_wait");
}

TEST_F(FakeLibrary, WithoutALoaderFirstUseListsTheNamesTried) {
  setenv("CLFRAME_OPENCL", "/nowhere/libOpenCL.so", 1);
  EXPECT_EQ(get(clf_host_memory_size, make(clf_host_memory_allocate, 8)), 8U);
  EXPECT_ERROR(attempt(clf_platform_all), CLF_NO_LOADER, "/nowhere/libOpenCL.so", "CLFRAME_OPENCL");
  EXPECT_ERROR(attempt(clf_device_preferred), CLF_NO_LOADER);
}

TEST_F(FakeLibrary, ALibraryThatIsNoLoaderIsAnError) {
  setenv("CLFRAME_OPENCL", CLFRAME_PATH, 1);
  const Error error = attempt(clf_platform_all);
  EXPECT_NE(error.code, CLF_SUCCESS);
  EXPECT_HAS(error.message, "clGetPlatformIDs");
}

TEST_F(FakeLibrary, WithoutADriverThereAreNoPlatformsAndAdviceOnWhatToInstall) {
  const TemporaryFolder empty;
  setenv("OCL_ICD_VENDORS", empty.path.string().c_str(), 1);
  EXPECT_EQ(get_list(clf_platform_all), Words());
  EXPECT_ERROR(attempt(clf_device_preferred), CLF_NO_DEVICE, "nstall");
}

#if !defined(_WIN32)
TEST_F(FakeLibrary, ADriverCanStandInForTheLoader) {
  setenv("CLFRAME_OPENCL", FAKE_PLUGIN_PATH, 1);
  const Workplace place;
  EXPECT_EQ(place.read<int32_t>(place.buffer_from(Ints{3})), Ints{3});
  EXPECT_EQ(dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_NOLOAD), nullptr);
}
#endif

TEST_F(FakeLibrary, APlatformWithoutDevicesIsPassedOver) {
  fake("platforms 2; devices 0 0");
  EXPECT_EQ(get_text(clf_device_name, get(clf_device_preferred)), "Fake device 1.0");
  const clf_platform platform = get(clf_device_platform, get(clf_device_preferred));
  EXPECT_EQ(get_list(clf_platform_devices, platform, CL_DEVICE_TYPE_CPU), Words());
}

TEST_F(FakeLibrary, TheEnvironmentChoosesTheDevice) {
  fake("platforms 2; devices 1 2");
  setenv("CLFRAME_DEVICE", "device 1.1", 1);
  EXPECT_EQ(get_text(clf_device_name, get(clf_device_preferred)), "Fake device 1.1");
}

TEST_F(FakeLibrary, AChoiceThatMatchesNothingListsTheDevices) {
  setenv("CLFRAME_DEVICE", "abacus", 1);
  EXPECT_ERROR(attempt(clf_device_preferred), CLF_NO_DEVICE, "CLFRAME_DEVICE", "abacus",
               "Fake device 0.0");
}

/// Exits with 2 if there was no such call.
[[noreturn]] void start_with_a_failure(int call) {
  fake("fail * " + std::to_string(call));
  try {
    Workplace().finish();
  } catch (const Failed& failure) {
    EXPECT_EQ(failure.code, kInjected) << failure.what();
  }
  const bool fired = fake("fired") == "1";
  fake("reset");
  one_of_each(Workplace());
  std::_Exit(testing::Test::HasFailure() ? 1 : fired ? 0 : 2);
}

TEST_F(FakeLibrary, AFailureDuringFirstUseIsNotRemembered) {
  setenv("CLFRAME_OPENCL", FAKE_DRIVER_PATH, 1);
  bool fired = true;
  const auto passed = [&](int status) {
    fired = testing::ExitedWithCode(0)(status);
    return fired || testing::ExitedWithCode(2)(status);
  };
  for (int call = 1; fired; ++call) EXPECT_EXIT(start_with_a_failure(call), passed, "") << call;
}

}  // namespace
}  // namespace test
