#include "call/corrections.hpp"

#include <cstring>

#include "memory/mem_object.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

template <class T, class Correct>
void rewrite(std::span<char> answer, const Correct& correct) {
  T value{};
  if (answer.size() != sizeof value) return;
  std::memcpy(&value, answer.data(), sizeof value);
  value = correct(value);
  std::memcpy(answer.data(), &value, sizeof value);
}

}  // namespace

void correct_answer(const Object& object, Fn function, cl_uint name, std::span<char> answer) {
  if (function == Fn::clGetEventInfo && name == CL_EVENT_COMMAND_EXECUTION_STATUS) {
    rewrite<cl_int>(answer, [&](cl_int status) {
      if (status != CL_COMPLETE) return status;
      return remember_status(object,
                             confirm_completion(*object.platform, native<cl_event>(&object)));
    });
  } else if (function == Fn::clGetMemObjectInfo && name == CL_MEM_FLAGS) {
    const bool is_copy = object.as<MemoryState>().whole().is_copy_of_host;
    rewrite<cl_mem_flags>(
        answer, [&](cl_mem_flags flags) { return is_copy ? flags | CL_MEM_COPY_HOST_PTR : flags; });
  }
}

}  // namespace clframe
