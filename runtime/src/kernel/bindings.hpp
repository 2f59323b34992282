// A binding is a pin that a kernel keeps on an object between launches. Each object lists its
// bindings, so that closing it visits only the kernels that hold it.
#pragma once

#include "object/object.hpp"

namespace clframe {

/// A kernel, as its bindings know it.
class BindingHolder {
 public:
  /// Lets go of a closed object. Says whether that could be done without waiting for a lock.
  virtual bool try_unbind(const Object& closed) = 0;

 protected:
  ~BindingHolder() = default;
};

/// A binding is guarded by the lock of its holder, and must not move while it holds an object.
class Binding {
 public:
  [[nodiscard]] Object* object() const { return object_; }
  /// Keeps the pin, and adds this binding to the object's list. The binding must be empty.
  void hold(Ref pin, BindingHolder& holder);
  /// Empties the binding, and gives its pin, if any, for the caller to drop.
  Ref let_go();

  /// Call when an id has been closed. If the same native object has no other open id, all kernels
  /// let go of it, through whichever id they hold it. Otherwise they keep it until the last of
  /// those ids is closed. It never waits for a kernel.
  static void after_close(Object& closed);

 private:
  /// Unbinds the object from the kernels that are not busy, and says whether no binding is left.
  static bool try_release_all(Object& closed);

  Object* object_ = nullptr;
  BindingHolder* holder_ = nullptr;
  Binding* previous_ = nullptr;
  Binding* next_ = nullptr;
};

}  // namespace clframe
