#include "base/inputs.hpp"

#include <algorithm>

#include "base/failure.hpp"

namespace clframe {

void require_some(std::uint64_t count, const char* name) {
  if (count == 0) fail(CLF_INVALID_ARGUMENT, name, " must not be empty");
}

Sizes sizes_of(const std::uint64_t* data, std::uint64_t count, std::uint64_t length,
               std::uint64_t fill, const char* name) {
  if (count > length)
    fail(CLF_INVALID_ARGUMENT, name, " has ", count, " elements, but takes at most ", length);
  Sizes result{.is_given = array_of(data, count, name) != nullptr};
  for (std::uint64_t i = 0; i < length; ++i) result.values.at(i) = i < count ? data[i] : fill;
  return result;
}

std::uint64_t common_count(std::initializer_list<Counted> arrays, std::uint64_t scale,
                           std::uint64_t most) {
  const auto* required = std::ranges::find(arrays, false, &Counted::is_optional);
  const Counted& lead =
      required != arrays.end() ? *required : *std::ranges::max_element(arrays, {}, &Counted::count);
  for (const Counted& each : arrays) {
    if (each.count == lead.count || (each.count == 0 && each.is_optional)) continue;
    fail(CLF_INVALID_ARGUMENT, each.name, " has ", each.count, " elements, but ", lead.name,
         " has ", lead.count);
  }
  if (lead.count > most / scale)
    fail(CLF_INVALID_ARGUMENT, lead.name, " is too long: ", lead.count);
  return lead.count * scale;
}

}  // namespace clframe
