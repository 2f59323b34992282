#include "base/scratch.hpp"

#include <algorithm>

#include "base/inputs.hpp"

namespace clframe {

void* Scratch::allocate_zeroed(std::uint64_t size) {
  return std::memset(allocate_in(frame_, size, alignof(std::max_align_t)), 0, size);
}

const char* Scratch::text(const char* data, std::uint64_t size, const char* name) {
  const std::string_view given = bytes_of(data, size, name);
  if (const std::size_t at = given.find('\0'); at != std::string_view::npos) {
    fail(CLF_INVALID_ARGUMENT, name, " has a NUL character at byte ", at,
         ", where the driver would cut it off");
  }
  return static_cast<const char*>(copy_in(frame_, given).data);
}

void* Scratch::exact_bytes(const void* data, std::uint64_t size, std::uint64_t needed,
                           const char* name) {
  constexpr std::uint64_t kPadding = 16;
  if (size < needed || size > std::max(needed, kPadding))
    fail(CLF_OUT_OF_BOUNDS, name, " has ", size, " bytes, but this needs ", needed);
  void* copy = allocate_zeroed(checked_sum(size, kPadding));
  if (size != 0) std::memcpy(copy, array_of(data, size, name), size);
  return copy;
}

clf_text Scratch::text_result(std::string_view text) {
  holds_result_ = true;
  return copy_in(frame_, text);
}

}  // namespace clframe
