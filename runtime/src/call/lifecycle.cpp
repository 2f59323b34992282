#include "call/lifecycle.hpp"

#include <cstdio>

#include "base/notifications.hpp"
#include "base/process.hpp"
#include "memory/background.hpp"
#include "object/leaks.hpp"
#include "os/os.hpp"
#include "queue/exit.hpp"
#include "queue/trace.hpp"
#include "queue/watcher.hpp"

namespace clframe::lifecycle {
namespace {

std::atomic<void (*)()> last_step{nullptr};

}  // namespace

void start() { [[maybe_unused]] static const bool has_started = (process::watch(shut_down), true); }

void read_debug_switches() noexcept {
  [[maybe_unused]] static const bool were_read = attempt([] {
    const std::string debug = os::environment("CLFRAME_DEBUG");
    if (debug == "leaks") {
      process::modes |= process::kReportingLeaks;
    } else if (!debug.empty()) {
      static_cast<void>(std::fprintf(
          stderr, "clframe: CLFRAME_DEBUG is '%s', but only 'leaks' is known\n", debug.c_str()));
    }
    if (trace::open(os::environment("CLFRAME_TRACE"))) process::modes |= process::kTracing;
  });
}

void at_shut_down(void (*step)()) { last_step = step; }

void shut_down() noexcept {
  if (process::is_inert()) return;
  before_exit::await_work();
  if (const auto step = last_step.exchange(nullptr)) before_exit::run_on_new_thread(step);
  attempt([] {
    if (process::is(process::kTracing)) before_exit::run_on_new_thread(watcher::settle_all);
    if ((process::modes.fetch_or(process::kExiting) & process::kExiting) != 0) return;
    if (!os::other_threads_were_killed()) {
      watcher::stop();
      background::stop();
      notifications::stop();
    }
    trace::close();
    leaks::report();
  });
}

}  // namespace clframe::lifecycle
