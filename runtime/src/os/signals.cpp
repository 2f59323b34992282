#include "os/signals.hpp"

#if defined(_WIN32)

namespace clframe::os {

SignalGuard::SignalGuard(Watch /*watch*/) {}
SignalGuard::~SignalGuard() = default;

}  // namespace clframe::os

#else

#include <dlfcn.h>

#include <array>
#include <csignal>
#include <filesystem>
#include <mutex>
#include <string>
#include <system_error>

namespace clframe::os {
namespace {

using Action = struct sigaction;

Action host_arithmetic{};
Action driver_arithmetic{};

bool is_function(const Action& action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

// Sends a SIGFPE to the driver's handler if it arose in a shared object, as PoCL's kernels do, and
// otherwise to the host language's. Code that a JVM generates is in no shared object.
void route_arithmetic_fault(int signal, siginfo_t* info, void* context) {
  Dl_info found;
  const bool is_in_library = info->si_code > 0 && dladdr(info->si_addr, &found) != 0;
  const Action& action = is_in_library ? driver_arithmetic : host_arithmetic;
  if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
}

/// Whether the handler belongs to CPython or the JVM, which may set one on another thread while a
/// SignalGuard lives.
bool is_hosts(const Action& action) {
  Dl_info found;
  if (dladdr(reinterpret_cast<void*>(action.sa_handler), &found) == 0 || found.dli_fname == nullptr)
    return false;
  const std::string owner = std::filesystem::path(found.dli_fname).filename().string();
  return owner.find("python") != std::string::npos || owner.starts_with("libjvm");
}

void chain_arithmetic(const Action& before, const Action& now) {
  if (!is_function(before)) return;
  if (before.sa_sigaction == route_arithmetic_fault) {
    sigaction(SIGFPE, &before, nullptr);
    return;
  }
  host_arithmetic = before;
  driver_arithmetic = now;
  Action router = before;
  router.sa_sigaction = route_arithmetic_fault;
  router.sa_flags |= SA_SIGINFO;
  sigaction(SIGFPE, &router, nullptr);
}

Action action_of(int signal) {
  Action action{};
  sigaction(signal, nullptr, &action);
  return action;
}

/// The signal handlers as they were before the oldest live SignalGuard. A later guard must not save
/// its own copy, which could include a driver's handlers.
class HostsHandlers {
 public:
  /// Saves the handlers if this is the first guard, and gives the saved one for SIGSEGV.
  Action enter() {
    const std::lock_guard lock(mutex_);
    if (guards_++ == 0) {
      for (int signal = 1; signal < kSignals; ++signal) saved_.at(signal) = action_of(signal);
    }
    return saved_.at(SIGSEGV);
  }

  void leave() {
    restore();
    const std::lock_guard lock(mutex_);
    --guards_;
  }

  /// Puts the saved handlers back, starting with the most urgent, SIGSEGV's, which it also gives.
  Action restore() {
    const std::lock_guard lock(mutex_);
    restore(SIGSEGV);
    for (int signal = 1; signal < kSignals; ++signal) restore(signal);
    return saved_.at(SIGSEGV);
  }

 private:
  static constexpr int kSignals = 32;

  void restore(int signal) {
    Action& before = saved_.at(signal);
    const Action now = action_of(signal);
    if (now.sa_handler == before.sa_handler || !is_function(now) ||
        now.sa_sigaction == route_arithmetic_fault) {
      return;
    }
    // The old handler goes back first, since `is_hosts` can block while a driver is being loaded.
    if (signal != SIGFPE) sigaction(signal, &before, nullptr);
    if (is_hosts(now)) {
      before = now;
      sigaction(signal, &now, nullptr);
    } else if (signal == SIGFPE) {
      chain_arithmetic(before, now);
    }
  }

  std::mutex mutex_;
  int guards_ = 0;
  std::array<Action, kSignals> saved_{};
};

HostsHandlers& hosts_handlers() {
  static auto* const handlers = new HostsHandlers;
  return *handlers;
}

}  // namespace

SignalGuard::SignalGuard(Watch watch) {
  const Action on_fault = hosts_handlers().enter();
  if (watch != Watch::Closely || !is_function(on_fault)) return;
  try {
    watcher_ = std::thread([this, wanted = on_fault]() mutable {
      while (!is_over_) {
        if (action_of(SIGSEGV).sa_handler != wanted.sa_handler) wanted = hosts_handlers().restore();
        std::this_thread::yield();
      }
    });
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): the end still restores.
  }
}

SignalGuard::~SignalGuard() {
  is_over_ = true;
  if (watcher_.joinable()) watcher_.join();
  hosts_handlers().leave();
}

}  // namespace clframe::os

#endif
