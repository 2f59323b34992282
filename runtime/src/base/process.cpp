#include "base/process.hpp"

#include <clframe/objects.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "base/frame.hpp"
#include "base/notifications.hpp"
#include "memory/background.hpp"
#include "object/leaks.hpp"
#include "os/os.hpp"
#include "queue/exit.hpp"
#include "queue/trace.hpp"
#include "queue/watcher.hpp"

namespace clframe::process {
namespace {

std::atomic<bool> has_drivers{false};

}  // namespace

void start() {
  static const bool started = [] {
    const std::string debug = os::environment("CLFRAME_DEBUG");
    if (debug == "leaks") {
      modes |= kReportingLeaks;
    } else if (!debug.empty()) {
      static_cast<void>(std::fprintf(
          stderr, "clframe: CLFRAME_DEBUG is '%s', but only 'leaks' is known\n", debug.c_str()));
    }
    if (trace::open(os::environment("CLFRAME_TRACE"))) modes |= kTracing;
    os::on_fork_in_child([] {
      // The trace file is the parent's.
      modes &= static_cast<std::uint8_t>(~kTracing);
      if (has_drivers) modes |= kForked;
    });
    return std::atexit(clf_shut_down) == 0;
  }();
  static_cast<void>(started);
}

void drivers_are_loaded() { has_drivers = true; }

void exit_before_drivers() { static_cast<void>(std::atexit(clf_shut_down)); }

void refuse_if_forked() {
  if (!is_forked()) return;
  fail(CLF_FORKED,
       "this process was forked after its parent had used OpenCL, and drivers hang in such a "
       "child. Start it with spawn instead (in Python, multiprocessing.get_context(\"spawn\"))");
}

}  // namespace clframe::process

using namespace clframe;

void clf_prepare_for_exit(void) { before_exit::await_work(); }

void clf_shut_down(void) {
  if (process::is_inert()) return;
  before_exit::await_work();
  attempt([] {
    const bool has_threads = !os::other_threads_were_killed();
    if (has_threads && process::is(process::kTracing)) watcher::settle_all();
    if ((process::modes.fetch_or(process::kExiting) & process::kExiting) != 0) return;
    if (has_threads) {
      watcher::stop();
      background::stop();
      notifications::stop();
    }
    trace::close();
    leaks::report();
  });
}
