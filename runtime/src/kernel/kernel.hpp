// Kernels, as other operations know them.
#pragma once

#include <mutex>

#include "call/call.hpp"
#include "call/stand_ins.hpp"

namespace clframe {

/// The maker is null for a handle that came from outside. If it is a kernel, its lock is held.
std::shared_ptr<State> new_kernel_state(Object& kernel, Object* maker);
/// Call after an id has been closed, and counted as closed in its state.
void unbind_from_kernels(Object& closed);

/// Not every driver keeps a sampler for a launch, so one that was an argument outlasts queued work.
std::shared_ptr<State> new_sampler_state(Object& sampler);
void note_sampler_use(Object& sampler);

/// Holds the kernel's lock, for a call that changes or copies its arguments.
class KernelEdit {
 public:
  explicit KernelEdit(const Object& kernel);
  ~KernelEdit();
  KernelEdit(const KernelEdit&) = delete;
  KernelEdit& operator=(const KernelEdit&) = delete;

 private:
  KernelCore& core_;
};

/// For a command that takes the kernel as it is set: holds its lock, checks that its arguments are
/// still there, and makes them objects of the call.
class KernelUse {
 public:
  KernelUse(Call& call, const Object& kernel);

 private:
  KernelEdit lock_;
};

}  // namespace clframe
