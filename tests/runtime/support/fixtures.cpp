#include "fixtures.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>

namespace test {

testing::AssertionResult has(const std::string& text,
                             std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) {
    if (text.find(part) == std::string::npos) {
      return testing::AssertionFailure() << "no '" << part << "' in: " << text;
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult is(const Error& error, int32_t code,
                            std::initializer_list<std::string_view> parts) {
  if (error.code == code) return has(error.message, parts);
  return testing::AssertionFailure()
         << "expected " << code << ", got " << error.code << ": " << error.message;
}

void* fake_symbol(const char* name) { return export_of(FAKE_DRIVER_PATH, name); }

std::string fake(const std::string& command) {
  static const auto control =
      reinterpret_cast<const char* (*)(const char*)>(fake_symbol("fake_opencl_control"));
  std::string reply = control(command.c_str());
  if (reply.starts_with("error: ")) throw std::logic_error(reply);
  return reply;
}

Word fake_number(const std::string& command) { return std::stoull(fake(command)); }

std::string driver_name() {
  const char* vendors = std::getenv("OCL_ICD_VENDORS");
  return std::filesystem::path(vendors != nullptr ? vendors : "").filename().string();
}

bool on_fake_driver() { return driver_name() == "fake"; }

Word setting(const char* variable, Word absent) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoull(text) : absent;
}

bool eventually(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

std::vector<Notification> take_notifications(Word timeout_milliseconds) {
  const FrameScope scope;
  std::vector<Notification> taken;
  for (const auto& one : get_list<clf_notification>(clf_notifications_take, timeout_milliseconds)) {
    taken.push_back({one.token, one.flags, one.status, to_string(one.message)});
  }
  return taken;
}

std::vector<Notification> await_last(clf_token token) {
  std::vector<Notification> own;
  const bool ended = eventually([&] {
    for (const Notification& one : take_notifications(10)) {
      if (one.token == token) own.push_back(one);
    }
    return !own.empty() && (own.back().flags & CLF_NOTIFY_LAST) != 0;
  });
  if (!ended) throw std::runtime_error("token " + std::to_string(token) + " was never let go");
  return own;
}

bool is_notified_soon(clf_token token) {
  return std::ranges::count(take_notifications(60), token, &Notification::token) > 0;
}

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("can't read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  std::ofstream(path, std::ios::binary) << text;
}

TemporaryFolder::TemporaryFolder() {
  namespace fs = std::filesystem;
  do {
    path = fs::temp_directory_path() / ("clframe-test-" + std::to_string(std::random_device()()));
  } while (!fs::create_directory(path));
  fs::permissions(path, fs::perms::owner_all);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

Workplace::Workplace(clf_device device)
    : device(device),
      context(make(clf_context_create, Words{device})),
      queue(make(clf_context_create_command_queue, context)) {}

Id Workplace::kernel(const std::string& source, const char* name) const {
  return make(clf_program_create_kernel, make(clf_context_build, context, source), name);
}

Id Workplace::image(const clf_image_desc& desc) const {
  return make(clf_context_create_image, context, &kRgba8, &desc);
}

bool Workplace::has_svm() const {
  return attempt(clf_device_get_svm_capabilities, device).code == CLF_SUCCESS &&
         get(clf_device_get_svm_capabilities, device) != 0;
}

// A cached program would change the calls that the fake driver counts.
Checked::Checked() { setenv("CLFRAME_CACHE", "off", on_fake_driver() ? 1 : 0); }

Checked::~Checked() {
  if (!on_fake_driver()) return;
  fake("resume; run at-once");
  EXPECT_TRUE(eventually([] { return fake_number("live") == 0; })) << fake("leaks");
  EXPECT_EQ(fake("problems"), "");
}

clf_device fake_device(int platform) {
  for (const clf_platform candidate : get_list(clf_platform_all)) {
    if (get_text(clf_platform_name, candidate) == "Fake " + std::to_string(platform)) {
      return get_list(clf_platform_devices, candidate).at(0);
    }
  }
  throw std::runtime_error("there is no such fake platform");
}

}  // namespace test
