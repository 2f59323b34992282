#include "call/call.hpp"

#include "base/process.hpp"
#include "call/lifecycle.hpp"
#include "memory/pool.hpp"
#include "queue/trace.hpp"

namespace clframe {

std::int32_t run_operation(clf_frame* frame, const char* name, void (*body)(const void*, Call&),
                           const void* closure, Tries tries) noexcept {
  lifecycle::read_debug_switches();
  const bool is_tracing = process::is(process::kTracing);
  const std::int64_t start = is_tracing ? trace::now() : 0;
  const auto run = [&] {
    if (process::is_forked()) process::refuse_if_forked();
    Call call(*frame);
    body(closure, call);
    call.results.keep();
  };
  const std::int32_t status =
      guarded(frame, name, [&] { tries == Tries::Once ? run() : retry_after_trim(run); });
  if (is_tracing) trace::host_call(name, start, status);
  return status;
}

}  // namespace clframe
