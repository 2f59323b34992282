#include "core/process.hpp"

#include <clframe/objects.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/frame.hpp"
#include "core/leaks.hpp"
#include "core/trace.hpp"
#include "events/notifications.hpp"
#include "events/watcher.hpp"
#include "memory/background.hpp"
#include "os/os.hpp"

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

void clf_shut_down(void) {
  if (process::is_inert()) return;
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

int32_t clf_abi_check(clf_frame* frame, const char* requirements, uint64_t requirements_size) {
  return guarded(frame, __func__, [&] {
    constexpr std::size_t kMostNamed = 8;
    if (requirements == nullptr && requirements_size != 0)
      fail(CLF_INVALID_ARGUMENT, "the requirements are null");
    std::string names;
    std::size_t missing = 0;
    for (std::string_view rest(requirements, requirements_size); !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      rest.remove_prefix(std::min(rest.size(), word.size() + 1));
      if (word.empty() || std::ranges::binary_search(offered_requirements(), word)) continue;
      if (++missing <= kMostNamed)
        names += text_of(missing == 1 ? "" : ", ", word.substr(0, word.find(':')));
    }
    if (missing == 0) return;
    fail(CLF_LIBRARY_MISMATCH, "this libclframe is too old for the binding, or was generated from ",
         "other headers. It lacks, or has another signature for: ", names,
         missing > kMostNamed ? text_of(" and ", missing - kMostNamed, " more") : "");
  });
}
