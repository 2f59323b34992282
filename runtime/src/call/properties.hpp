// Property lists. In the flat form, each key is followed by its number of values and then by
// those, with objects as ids and no terminators.
#pragma once

#include "call/call.hpp"

namespace clframe {

/// Converts a flat list to OpenCL's form, in the frame; null if it is empty. Unless `platform_key`
/// is 0 or in the list, it is added with the call's platform.
void* encode_properties(Call& call, const std::uint64_t* words, std::uint64_t count,
                        const ListInfo& list, std::uint64_t platform_key);
/// The flat form of a driver's list, as a result of the call.
clf_list decode_properties(Call& call, std::span<const std::uint64_t> words, const ListInfo& list);

}  // namespace clframe
