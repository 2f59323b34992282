#include "driver.hpp"

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <utility>

namespace fake {
namespace {

using Closures = std::vector<std::function<void()>>;

/// The driver's global state. It is never destroyed, as calls may come while the process exits.
struct Shared {
  Driver driver;
  std::mutex mutex;
  std::condition_variable changed;
  bool started = false;
  bool has_thread = false;
  /// The callbacks that the holder of the lock has deferred. It empties the list before unlocking.
  Closures deferred;
  Closures late;
};

Shared& shared() {
  static auto* const instance = new Shared;
  return *instance;
}

void run_deferred() {
  while (!shared().deferred.empty()) {
    const Closures batch = std::exchange(shared().deferred, {});
    shared().mutex.unlock();
    for (const auto& callback : batch) callback();
    shared().mutex.lock();
  }
}

[[noreturn]] void serve_late_callbacks() {
  while (true) {
    {
      const Lock lock;
      wait_until([] { return !shared().late.empty(); });
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
    const Lock lock;
    shared().deferred = std::exchange(shared().late, {});
  }
}

void make_platform(int index) {
  constexpr std::pair<const char*, cl_version> kExtensions[] = {
#define FAKE_EXTENSION(name, version) {name, version},
#include "functions.inc"
  };
  auto platform = driver().platforms.at(index) = make<Platform>(index);
  platform->permanent = true;
  for (const auto& [name, version] : kExtensions) platform->extensions.emplace(name, version);
  platform->extensions["cl_khr_icd"] = CL_MAKE_VERSION(1, 0, 0);
  for (int i = 0; i < kMaxDevices; ++i) {
    auto device = platform->devices.at(i) = make<Device>(index);
    device->permanent = true;
    device->index = i;
  }
  fill_dispatch_table(index, platform->version);
}

void start() {
  for (int index = 0; index < kMaxPlatforms; ++index) make_platform(index);
  const char* commands = std::getenv("FAKE_OPENCL");
  const std::string reply = run_commands(commands != nullptr ? commands : "");
  if (reply.starts_with("error: ")) {
    (void)std::fprintf(stderr, "FAKE_OPENCL: %s\n", reply.c_str());
    std::_Exit(2);
  }
}

}  // namespace

Driver& driver() { return shared().driver; }

std::uint64_t this_thread() {
  static std::atomic<std::uint64_t> threads{0};
  thread_local const std::uint64_t number = ++threads;
  return number;
}

void report_problem(const std::string& problem) {
  constexpr std::size_t kEnough = 1 << 16;
  if (driver().problems.size() < kEnough) driver().problems += problem + "\n";
}

void Records::count(std::string_view function) {
  auto entry = counts.find(function);
  if (entry == counts.end()) entry = counts.emplace(function, 0).first;
  ++entry->second;
}

void Records::add_to_trace(const std::string& line) {
  if (tracing_thread == 0) return;
  whole_trace += line + "\n";
  if (tracing_thread == this_thread()) own_trace += line + "\n";
}

Lock::Lock() {
  shared().mutex.lock();
  if (!std::exchange(shared().started, true)) start();
}

Lock::~Lock() {
  run_deferred();
  shared().mutex.unlock();
}

void after_unlocking(std::function<void()> callback) {
  shared().deferred.push_back(std::move(callback));
}

void on_driver_thread(std::function<void()> callback) {
  if (!std::exchange(shared().has_thread, true)) std::thread(serve_late_callbacks).detach();
  shared().late.push_back(std::move(callback));
  wake_waiters();
}

void wait_until(const std::function<bool()>& condition) {
  while (!condition()) {
    if (!shared().deferred.empty()) {
      run_deferred();
      continue;
    }
    std::unique_lock lock(shared().mutex, std::adopt_lock);
    shared().changed.wait(lock);
    lock.release();
  }
}

void wake_waiters() { shared().changed.notify_all(); }

}  // namespace fake
