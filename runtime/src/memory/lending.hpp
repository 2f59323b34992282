// Host memory that the driver goes on using after a call has returned.
#pragma once

#include <clframe/memory.h>

#include <memory>

#include "object/state.hpp"

namespace clframe {

/// Memory that the runtime owns. It is found by address, so that it is kept for a command whatever
/// view of it a language passes.
class Lendable {
 public:
  Lendable() = default;
  Lendable(const Lendable&) = delete;
  Lendable& operator=(const Lendable&) = delete;
  virtual ~Lendable() = default;

  /// Throws unless the host may touch the memory, after waiting if need be.
  virtual void make_ready() {}

  clf_view view{};
  bool is_pinned = false;
};

/// The state of a HostMemory or a Mapping object.
struct ViewState : State {
  std::shared_ptr<Lendable> memory;
};

/// Takes over the memory, which `host_memory` then finds by its address. A mapping may overlap
/// other memory.
std::shared_ptr<Lendable> list_memory(std::unique_ptr<Lendable> memory, bool may_overlap);

/// Host or SVM memory that a call was given.
struct Memory {
  void* data = nullptr;
  std::uint64_t size = 0;
  Object* svm = nullptr;
  /// Keeps host memory alive if the runtime owns it. It is null for the caller's own memory.
  std::shared_ptr<Lendable> owner;

  /// Throws unless the memory has that many bytes.
  void require(std::uint64_t needed) const;
  [[nodiscard]] bool is_pinned() const { return owner && owner->is_pinned; }
};

Memory host_memory(const void* data, std::uint64_t size, const char* name);

/// A loan: host memory that the driver goes on using after the call has returned. The token tells
/// the language when it may let go of the memory.
struct Loan {
  std::shared_ptr<Lendable> owner;
  clf_token token = 0;
  /// What `pending_reads::add` has given, if the memory is listed there.
  std::shared_ptr<void> listing = {};

  void end(cl_int status = CL_COMPLETE);
};

/// Ends the loan when the command has ended.
void lend_to_command(const Ref& event, Loan loan);
/// Ends the loan when the driver has deleted the memory object.
void lend_to_object(Object& memory, Loan given);

}  // namespace clframe
