#include "info.hpp"

namespace fake {

Info::Info(const Call& call) {
  const std::span<const Word> last = call.arguments.last(3);
  size_ = last[0];
  value_ = from_word<void*>(last[1]);
  size_ret_ = from_word<size_t*>(last[2]);
}

cl_int Info::bytes(std::string_view bytes) const {
  if (value_ != nullptr) {
    require(size_ >= bytes.size());
    bytes.copy(static_cast<char*>(value_), bytes.size());
  }
  if (size_ret_ != nullptr) *size_ret_ = bytes.size();
  return CL_SUCCESS;
}

}  // namespace fake
