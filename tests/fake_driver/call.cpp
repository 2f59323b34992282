// What happens around every call: counting, checks, injected failures and the trace.
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "driver.hpp"
#include "functions.hpp"
#include "info.hpp"

namespace fake {
namespace {

[[noreturn]] void refuse(const Call& call, const std::string& problem, cl_int code) {
  report_problem(std::string(call.function.name) + ": " + problem);
  throw Failure{code};
}

const Object& check_handle(const Call& call, const Parameter& parameter, Word address) {
  const cl_int code = parameter.name == "event_wait_list" ? CL_INVALID_EVENT_WAIT_LIST
                                                          : invalid_code(parameter.kind);
  require(address != 0, code);
  const Handle* handle = find_handle(from_word<const void*>(address));
  if (handle == nullptr || handle->kind != parameter.kind) {
    refuse(call, "wrong handle for " + std::string(parameter.name), code);
  }
  // Queries and callbacks can give out a released object that other objects still keep alive.
  const bool may_borrow = call.function.is_query() || call.function.name.starts_with("clRetain");
  const Object* object = handle->object;
  if (object == nullptr || (object->references == 0 && !object->permanent && !may_borrow)) {
    const bool releases = call.function.name.starts_with("clRelease");
    refuse(call, (releases ? "over-release of " : "use after release of ") + name_of(*handle),
           code);
  }
  return *object;
}

void check_platform(const Call& call, const Platform& platform) {
  const Function& function = call.function;
  const bool is_apples = function.extension == "cl_khr_gl_sharing" &&
                         platform.extensions.contains("cl_APPLE_gl_sharing");
  if (function.version > platform.version || (!function.extension.empty() && !is_apples &&
                                              !platform.extensions.contains(function.extension))) {
    refuse(call, "the platform lacks this function", CL_INVALID_OPERATION);
  }
  if (call.via >= 0 && call.via != platform.platform) {
    refuse(call, "called through another platform's pointer", CL_INVALID_OPERATION);
  }
}

void check(const Call& call) {
  const Object* first = nullptr;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    for (const Word address : call.handles(i)) {
      const Object& object = check_handle(call, call.function.parameters[i], address);
      if (first == nullptr) first = &object;
      if (object.platform != first->platform) {
        refuse(call, "wrong handle: objects of two platforms", CL_INVALID_CONTEXT);
      }
    }
  }
  if (first != nullptr) check_platform(call, platform_of(*first));
}

bool matches(const Fault& fault, const Function& function) {
  if (fault.function != "*") return fault.function == function.name;
  const bool has_status =
      function.result.form == Form::status ||
      (!function.parameters.empty() && function.parameters.back().form == Form::status);
  return fault.thread == this_thread() && has_status && !function.name.starts_with("clRelease") &&
         !function.name.starts_with("clMemFree");
}

void inject_fault(const Function& function) {
  Behaviour& behaviour = driver().behaviour;
  for (auto fault = behaviour.faults.begin(); fault != behaviour.faults.end(); ++fault) {
    if (!matches(*fault, function)) continue;
    if (fault->countdown > 0) --fault->countdown;
    if (fault->countdown > 0) continue;
    const cl_int code = fault->code;
    if (fault->countdown == 0) behaviour.faults.erase(fault);
    behaviour.fired = true;
    throw Failure{code};
  }
}

Word run(const Call& call) {
  const auto& answers = driver().behaviour.answers;
  if (call.function.is_query()) {
    if (const auto set = answers.find(call["param_name"]); set != answers.end()) {
      require(set->second.status == CL_SUCCESS, set->second.status);
      return Info(call).bytes(set->second.bytes);
    }
  }
  if (call.function.run == nullptr) return answer_extension(call);
  return call.function.run(call.arguments.data());
}

/// Oclgrind writes to freed memory when a thread calls it after its thread-local objects are gone.
void abort_if_thread_has_ended() {
// MinGW frees a thread's storage before it runs the destructors of the objects in it.
#ifndef _WIN32
  thread_local bool has_ended = false;
  thread_local const std::shared_ptr<void> end(nullptr, [](void* /*none*/) { has_ended = true; });
  if (!has_ended) return;
  static_cast<void>(std::fputs("fake driver: called by a thread that has ended\n", stderr));
  std::abort();
#endif
}

}  // namespace

Word enter(Id id, int via, std::span<const Word> arguments) {
  abort_if_thread_has_ended();
  const Lock lock;
  const Call call{functions()[static_cast<std::size_t>(id)], arguments, via};
  Records& records = driver().records;
  records.count(call.function.name);
  Word result = 0;
  cl_int status = CL_SUCCESS;
  try {
    check(call);
    inject_fault(call.function);
    result = run(call);
  } catch (const Failure& failure) {
    status = failure.code;
  }
  if (call.function.result.form == Form::status) {
    result = to_word(status);
  } else if (auto* errcode_ret = from_word<cl_int*>(call["errcode_ret"])) {
    *errcode_ret = status;
  }
  if (records.tracing_thread != 0) records.add_to_trace(describe(call, result, status));
  return result;
}

}  // namespace fake
