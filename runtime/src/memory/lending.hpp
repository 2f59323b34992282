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

/// Host memory or a mapping.
struct ViewState : State {
  std::shared_ptr<Lendable> memory;
};

/// Takes over the memory, and lists it while it lives. A mapping may overlap other memory.
std::shared_ptr<Lendable> list_memory(std::unique_ptr<Lendable> memory, bool may_overlap);
/// Null unless the runtime owns the memory at this address.
std::shared_ptr<Lendable> owner_of_memory(const void* address);

/// Keeps the owner, and holds back the token's last notification, until the command has ended.
void lend_to_command(const Ref& event, std::shared_ptr<Lendable> owner, clf_token token);
/// As above, until the driver has deleted the memory object.
void lend_to_object(Object& memory, std::shared_ptr<Lendable> owner, clf_token token);

}  // namespace clframe
