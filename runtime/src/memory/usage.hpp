// How much memory is held, which a language's collector can't see.
#pragma once

#include <cstdint>

namespace clframe::usage {

/// Counts its bytes while it lives.
class Charge {
 public:
  explicit Charge(std::uint64_t size);
  ~Charge();
  Charge(const Charge&) = delete;
  Charge& operator=(const Charge&) = delete;

 private:
  std::uint64_t size_;
};

/// True once for each large growth above the lowest point since it was last true.
bool wants_collection();

}  // namespace clframe::usage
