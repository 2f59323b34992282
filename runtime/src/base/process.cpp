#include "base/process.hpp"

#include <cstdlib>

#include "base/failure.hpp"
#include "os/os.hpp"

namespace clframe::process {
namespace {

std::atomic<bool> has_drivers{false};
std::atomic<void (*)()> exit_handler{nullptr};

}  // namespace

void watch(void (*on_exit)()) {
  os::on_fork_in_child([] {
    // A forked child must not write to its parent's trace file.
    modes &= static_cast<std::uint8_t>(~kTracing);
    if (has_drivers) modes |= kForked;
  });
  exit_handler = on_exit;
  exit_before_drivers();
}

void drivers_are_loaded() { has_drivers = true; }

void exit_before_drivers() { static_cast<void>(std::atexit(exit_handler)); }

void refuse_if_forked() {
  if (!is_forked()) return;
  fail(CLF_FORKED,
       "this process was forked after its parent had used OpenCL, and drivers hang in such a "
       "child. Start it with spawn instead (in Python, multiprocessing.get_context(\"spawn\"))");
}

}  // namespace clframe::process
