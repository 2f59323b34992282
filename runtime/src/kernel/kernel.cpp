#include "kernel/kernel.hpp"

#include <clframe/launch.h>

#include <algorithm>

#include "program/program.hpp"
#include "program/record.hpp"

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

std::uint32_t type_taken_by(const Parameter& parameter) {
  switch (parameter.takes) {
    case Parameter::Takes::Anything:
    case Parameter::Takes::Unresolved:
    case Parameter::Takes::Struct:
    case Parameter::Takes::Number:
      return parameter.number_type;
    case Parameter::Takes::Local:
      return CLF_ARG_LOCAL;
    default:
      return CLF_ARG_OBJECT;
  }
}

template <class T>
T argument_info(const Object& kernel, std::size_t index, cl_uint query) {
  T answer{};
  check(get_kernel_arg_info(kernel, native<cl_kernel>(&kernel), static_cast<cl_uint>(index), query,
                            sizeof answer, &answer, nullptr),
        Fn::clGetKernelArgInfo);
  return answer;
}

/// Drivers differ on the address space of images, pipes and samplers, so theirs is not passed on.
DescribedParameter describe(const Object& kernel, std::size_t index, const Parameter& parameter) {
  using Takes = Parameter::Takes;
  if (parameter.takes == Takes::Anything) return {parameter};
  DescribedParameter described{parameter, CL_KERNEL_ARG_ADDRESS_PRIVATE, parameter.access};
  if (parameter.takes == Takes::Pointer || parameter.takes == Takes::Image ||
      parameter.takes == Takes::Pipe) {
    described.address_space = CL_KERNEL_ARG_ADDRESS_GLOBAL;
  }
  if (parameter.takes == Takes::Local) described.address_space = CL_KERNEL_ARG_ADDRESS_LOCAL;
  if (parameter.is_constant) described.address_space = CL_KERNEL_ARG_ADDRESS_CONSTANT;
  if (parameter.takes == Takes::Pipe)
    described.access = argument_info<cl_uint>(kernel, index, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  if (parameter.is_pointer()) {
    const auto qualifiers = argument_info<cl_bitfield>(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER);
    described.is_const = parameter.is_constant || (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0;
  }
  return described;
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

void set_arguments(const Object& kernel, std::uint32_t first, Arguments given) {
  KernelCore& core = core_of(kernel);
  const std::lock_guard lock(core);
  const Signature& signature = core.signature(kernel);
  if (first > core.count() || given.count > core.count() - first) {
    fail(CLF_INVALID_KERNEL_ARGUMENT, "kernel ", signature.name, " takes ", core.count(),
         " arguments, but got ", given.count,
         first != 0 ? text_of(" from argument ", first, " on") : "");
  }
  core.set(kernel, first, given);
}

std::vector<std::uint32_t> parameter_types(const Object& kernel) {
  KernelCore& core = core_of(kernel);
  const std::lock_guard lock(core);
  const std::vector<Parameter>& parameters = core.signature(kernel).parameters;
  std::vector<std::uint32_t> types(parameters.size());
  std::ranges::transform(parameters, types.begin(), type_taken_by);
  return types;
}

std::vector<DescribedParameter> describe_parameters(const Object& kernel) {
  KernelCore& core = core_of(kernel);
  const std::lock_guard lock(core);
  const Signature& signature = core.signature(kernel);
  std::vector<DescribedParameter> all;
  all.reserve(signature.parameters.size());
  for (std::size_t i = 0; i < signature.parameters.size(); ++i)
    all.push_back(describe(kernel, i, signature.resolved(kernel, i)));
  return all;
}

void refuse_argument(const Object& kernel, std::uint32_t index, std::string_view got) {
  KernelCore& core = core_of(kernel);
  const std::lock_guard lock(core);
  core.signature(kernel).refuse(index, got);
}

KernelEdit::KernelEdit(const Object& kernel) : core_(core_of(kernel)) {
  core_.lock();
  core_.forget_values();
}

KernelEdit::~KernelEdit() { core_.unlock(); }

KernelUse::KernelUse(Pins& pins, const Object& kernel, Command* command) : lock_(kernel) {
  KernelCore& core = core_of(kernel);
  core.signature(kernel);
  core.use_arguments(pins, command);
}

}  // namespace clframe
