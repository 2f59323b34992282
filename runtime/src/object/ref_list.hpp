#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

#include "object/object.hpp"

namespace clframe {

/// A list of pins that needs no heap memory while it is short, as it is in most calls.
class RefList {
 public:
  RefList() {}  // NOLINT(*-member-init,*-use-equals-default): `add` makes the elements of `few_`.
  ~RefList() { std::destroy_n(few_, std::min(count_, kFew)); }
  RefList(const RefList&) = delete;
  RefList& operator=(const RefList&) = delete;

  Object& add(Ref object) {
    if (count_ >= kFew) [[unlikely]]
      return add_to_many(std::move(object));
    return **std::construct_at(few_ + count_++, std::move(object));
  }
  /// The result is valid until the next `add`.
  [[nodiscard]] std::span<const Ref> all() const {
    return {count_ <= kFew ? few_ : many_.data(), count_};
  }

 private:
  static constexpr std::size_t kFew = 8;

  [[gnu::noinline]] Object& add_to_many(Ref object) {
    if (many_.empty()) {
      many_.reserve(4 * kFew);
      for (Ref& each : few_) many_.push_back(std::move(each));
    }
    Object& added = *many_.emplace_back(std::move(object));
    ++count_;
    return added;
  }

  std::size_t count_ = 0;
  union {
    Ref few_[kFew];  // NOLINT(*-avoid-c-arrays)
  };
  /// All the pins, once there are too many for `few_`.
  std::vector<Ref> many_;
};

}  // namespace clframe
