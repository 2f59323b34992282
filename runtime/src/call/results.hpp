// The objects that one call gives to its caller, and how their ids are closed again.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "memory/lending.hpp"
#include "object/pins.hpp"

namespace clframe {

/// Closes a user's id, and takes the object away from the kernels that hold it. It never waits.
void close_object(clf_id id, bool by_collector = false) noexcept;

/// Gives ids to the caller. Its destructor closes them again, unless the call has succeeded.
class Results {
 public:
  Results(Scratch& scratch, Pins& pins) : scratch_(scratch), pins_(pins) {}
  ~Results() {
    if (first_ != 0) close_all();
  }
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;

  /// Opens the object's id for the caller.
  clf_id give(Ref object);
  /// As `give`, for an object that holds much memory. It may advise the language to collect.
  clf_id give_memory(Ref object);
  /// The call has succeeded, so the ids are the caller's.
  void keep() { first_ = 0; }

  /// The object that `adopt` makes goes on using this host memory for as long as it lives.
  void lend_to_new_object(const Memory& host, clf_token token) { loan_ = Loan{host.owner, token}; }
  /// The object that `adopt` makes may call back for as long as it lives.
  void subscribe_new_object(clf_token token) { subscription_ = token; }
  /// Gives an object for a handle that the function has just made, and takes over its reference.
  clf_id adopt(Kind kind, void* native, Fn function);
  template <class Handle>
  clf_list adopt_all(Kind kind, std::span<Handle> natives, Fn function) {
    return adopt_handles(kind, reinterpret_cast<char*>(natives.data()), natives.size(), function);
  }
  /// Makes the keeper, such as a command buffer, pin all the other objects of this call.
  void keep_arguments_in(clf_id keeper);

 private:
  void close_all() noexcept;
  clf_list adopt_handles(Kind kind, char* natives, std::uint64_t count, Fn function);

  Scratch& scratch_;
  Pins& pins_;
  /// The ids that have been given. Most calls give at most one, and so need no heap memory.
  clf_id first_ = 0;
  std::vector<clf_id> others_;
  std::optional<Loan> loan_;
  clf_token subscription_ = 0;
};

}  // namespace clframe
