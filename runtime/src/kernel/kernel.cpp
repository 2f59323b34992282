#include "kernel/kernel.hpp"

#include <clframe/launch.h>

#include <algorithm>

#include "kernel/core.hpp"
#include "program/program.hpp"

namespace clframe {
namespace {

struct KernelState : State {
  explicit KernelState(const Object& kernel)
      : core(KernelCore::acquire(kernel)),
        program(std::static_pointer_cast<ProgramState>(kernel.parent->state)) {
    ++program->kernels;
  }
  ~KernelState() override {
    --program->kernels;
    attempt([&] { core.recycle(); });
  }
  void exposed() override { core.expose(); }

  KernelCore& core;
  std::shared_ptr<ProgramState> program;
};

struct SamplerState : State {
  explicit SamplerState(Object& sampler)
      : context(context_object(sampler)), handle(sampler.native) {}
  ~SamplerState() override {
    if (!was_argument) return;
    attempt([&] {
      retain_handle(*context->platform, Kind::Sampler, handle);
      after_queued_work(*context,
                        [kept = own_handle(*context->platform, Kind::Sampler, handle)] {});
    });
  }

  Ref context;
  void* handle;
  std::atomic<bool> was_argument{false};
};

std::uint32_t type_taken_by(const Parameter& parameter) {
  switch (parameter.takes) {
    case Parameter::Takes::Anything:
    case Parameter::Takes::Unresolved:
    case Parameter::Takes::Number:
      return parameter.number_type;
    case Parameter::Takes::Local:
      return CLF_ARG_LOCAL;
    default:
      return CLF_ARG_OBJECT;
  }
}

}  // namespace

std::shared_ptr<State> new_kernel_state(Object& kernel, Object* maker) {
  auto state = std::make_shared<KernelState>(kernel);
  if (maker != nullptr && maker->kind() == Kind::Kernel) {
    const std::lock_guard lock(state->core);
    state->core.inherit(kernel, core_of(*maker));
  }
  return state;
}

KernelCore& core_of(const Object& kernel) { return kernel.as<KernelState>().core; }

KernelCore& core_of(cl_kernel kernel) {
  return static_cast<KernelState&>(*find_state(kernel)).core;
}

void unbind_from_kernels(Object& closed) { Binding::after_close(closed); }

std::shared_ptr<State> new_sampler_state(Object& sampler) {
  return std::make_shared<SamplerState>(sampler);
}

void note_sampler_use(Object& sampler) {
  sampler.context->needs_fences = true;
  sampler.as<SamplerState>().was_argument = true;
}

KernelEdit::KernelEdit(const Object& kernel) : core_(core_of(kernel)) {
  core_.lock();
  core_.forget_values();
}

KernelEdit::~KernelEdit() { core_.unlock(); }

KernelUse::KernelUse(Call& call, const Object& kernel) : lock_(kernel) {
  KernelCore& core = core_of(kernel);
  call.label(core.signature(kernel).name);
  for (Ref& each : core.usable_objects(call)) call.pin(std::move(each));
}

}  // namespace clframe

using namespace clframe;

int32_t clf_kernel_set_arguments(clf_frame* frame, clf_kernel kernel, uint32_t first,
                                 const uint32_t* types, const uint64_t* values, uint64_t count) {
  return operation(frame, __func__, [&](Call& call) {
    const Object& receiver = call.object(kernel, Kind::Kernel, "the receiver");
    const Arguments given{Call::values(types, count, "types"),
                          Call::values(values, count, "values"), count};
    KernelCore& core = core_of(receiver);
    const std::lock_guard lock(core);
    const Signature& signature = core.signature(receiver);
    if (first > core.count() || count > core.count() - first) {
      fail(CLF_INVALID_KERNEL_ARGUMENT, "kernel ", signature.name, " takes ", core.count(),
           " arguments, but got ", count,
           first != 0 ? text_of(" from argument ", first, " on") : "");
    }
    core.set(receiver, first, given);
  });
}

int32_t clf_kernel_parameter_types(clf_frame* frame, clf_kernel kernel, clf_list* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    const Object& receiver = call.object(kernel, Kind::Kernel, "the receiver");
    KernelCore& core = core_of(receiver);
    const std::lock_guard lock(core);
    const std::vector<Parameter>& parameters = core.signature(receiver).parameters;
    const std::span<uint32_t> types = call.allocate<uint32_t>(parameters.size());
    std::ranges::transform(parameters, types.begin(), type_taken_by);
    *result = call.list(types);
  });
}

int32_t clf_kernel_refuse_argument(clf_frame* frame, clf_kernel kernel, uint32_t index,
                                   const char* got, uint64_t got_size) {
  return operation(frame, "clf_kernel_launch", [&](Call& call) {
    const Object& receiver = call.object(kernel, Kind::Kernel, "the receiver");
    KernelCore& core = core_of(receiver);
    const std::lock_guard lock(core);
    core.signature(receiver).refuse(index, call.text(got, got_size, "got"));
  });
}
