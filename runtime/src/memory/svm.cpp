#include "memory/svm.hpp"

#include "driver/checks/checks.hpp"
#include "memory/formulas.hpp"
#include "queue/fence.hpp"

namespace clframe {
namespace {

Ref new_svm(Object& context, const Allocator& allocator, void* data, std::uint64_t size) {
  auto state = std::make_shared<SvmState>();
  state->allocator = &allocator;
  state->data = static_cast<char*>(data);
  state->size = size;
  return new_object(Kind::SvmMemory, &context, std::move(state));
}

std::string family(std::string_view extension) {
  return extension.empty() ? "core OpenCL" : std::string(extension);
}

}  // namespace

Memory svm_memory(Object& svm, std::string_view extension, const char* name) {
  const auto& state = svm.as<SvmState>();
  if (state.allocator->extension != extension) {
    fail(CLF_WRONG_KIND, name, " was allocated by ", family(state.allocator->extension),
         ", but this method is of ", family(extension));
  }
  return {state.data, state.size, &svm};
}

Ref wrap_svm(Object& maker, const Allocator& allocator, Fn function, void* pointer,
             std::uint64_t size) {
  Object& context = context_object(maker);
  if (pointer == nullptr) {
    raise(driver_failure(size == 0 ? CL_INVALID_BUFFER_SIZE : CL_MEM_OBJECT_ALLOCATION_FAILURE,
                         function, checks::why_no_svm(native<cl_context>(&context), size)));
  }
  Ref object = new_svm(context, allocator, pointer, size);
  auto& state = object->as<SvmState>();
  state.charge.emplace(size);
  // A driver frees SVM memory at once, even if queued commands use it.
  state.when_gone = [&context, &allocator, pointer](bool /*is_exposed*/) {
    after_queued_work(context, [&context, &allocator, pointer] {
      allocator.free(*context.platform, native<cl_context>(&context), pointer);
    });
  };
  return object;
}

Ref slice_svm(Object& whole, std::uint64_t offset, clf_extent size) {
  const std::uint64_t length = size == CLF_WHOLE ? formula::rest_of(whole, offset) : size;
  formula::within(whole, offset, length);
  const auto& state = whole.as<SvmState>();
  Ref part = new_svm(context_object(whole), *state.allocator, state.data + offset, length);
  part->as<SvmState>().be_part_of(whole);
  return part;
}

}  // namespace clframe
