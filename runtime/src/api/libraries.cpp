// The flat functions for other libraries.
#include <clframe/libraries.h>

#include "library/invocation.hpp"

using namespace clframe;

int32_t clf_library_find(clf_frame* frame, const char* library, uint64_t library_size,
                         const char* function, uint64_t function_size, uint64_t* result) {
  return compute(frame, __func__, result, [&](Call& /*call*/) {
    return library::find_function(bytes_of(library, library_size, "library"),
                                  bytes_of(function, function_size, "function"));
  });
}

int32_t clf_library_call(clf_frame* frame, uint64_t function, const uint64_t* arguments,
                         uint64_t arguments_count, const clf_event* wait_for,
                         uint64_t wait_for_count, clf_bool wants_event, clf_list* result) {
  const auto body = [&](Call& call) {
    require_result(result);
    *result = call.scratch.list_result(library::invoke(
        call, library::function_at(function), span_of(arguments, arguments_count, "arguments"),
        span_of(wait_for, wait_for_count, "wait_for"), wants_event != 0));
  };
  // A function that has failed may have enqueued some of its commands.
  return operation(frame, __func__, body, Tries::Once);
}
