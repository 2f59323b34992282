#include "kernel/work_sizes.hpp"

#include <algorithm>
#include <cstring>

namespace clframe {
namespace {

std::string sides_text(const Size3& sides, cl_uint dimensions) {
  std::string text = text_of(sides[0]);
  for (cl_uint i = 1; i < dimensions; ++i) text += text_of("x", sides.at(i));
  return text;
}

/// The number of work-items, which is the product of the sides; empty if it does not fit 64 bits.
std::optional<std::uint64_t> items_in(const Size3& sides) {
  if (std::ranges::count(sides, 0U) != 0) return 0;
  std::uint64_t product = 1;
  for (const std::uint64_t side : sides) {
    if (product > KernelLimits::kNone / side) return std::nullopt;
    product *= side;
  }
  return product;
}

template <class... Parts>
[[gnu::cold, gnu::noinline]] std::optional<Refusal> refuse(cl_int code, const Parts&... parts) {
  return Refusal{code, text_of(parts...)};
}

std::optional<Refusal> global_refusal(const WorkSizes& sizes, const KernelLimits& limits) {
  for (cl_uint i = 0; i < sizes.dimensions; ++i) {
    const std::uint64_t side = sizes.global.at(i);
    if (side > limits.global_size) {
      return refuse(CL_INVALID_GLOBAL_WORK_SIZE, "the global size is ", side, " in dimension ", i,
                    ", but the device takes at most ", limits.global_size,
                    ": split the launch, or give each work-item more to do");
    }
    if (sizes.offset.at(i) > KernelLimits::kNone - side) {
      return refuse(CL_INVALID_GLOBAL_OFFSET, "the offset ", sizes.offset.at(i),
                    " plus the global size ", side, " overflows 64 bits in dimension ", i);
    }
    if (sizes.offset.at(i) > limits.global_offset) {
      return refuse(
          CL_INVALID_GLOBAL_OFFSET, "the offset is ", sizes.offset.at(i), " in dimension ", i,
          ", but the driver keeps only 32 bits of it: pass it to the kernel as an argument");
    }
  }
  if (items_in(sizes.global)) return std::nullopt;
  return refuse(CL_INVALID_GLOBAL_WORK_SIZE, "the global size ",
                sides_text(sizes.global, sizes.dimensions),
                " has more work-items than 64 bits can count");
}

std::optional<Refusal> local_refusal(const WorkSizes& sizes, const KernelLimits& limits) {
  const auto given = [&] { return "the local size " + sides_text(sizes.local, sizes.dimensions); };
  const Size3& required = limits.required_sides;
  if (required[0] != 0 && sizes.local != required) {
    const cl_uint needed = 1U + (required[2] != 1 ? 2U : static_cast<cl_uint>(required[1] != 1));
    return refuse(CL_INVALID_WORK_GROUP_SIZE, "it requires a work-group size of ",
                  sides_text(required, 3), ", but got ", given(), ": ",
                  needed > sizes.dimensions ? text_of("launch it in ", needed, " dimensions")
                                            : "leave the local size out, or give that one");
  }
  const std::uint64_t items = items_in(sizes.local).value_or(KernelLimits::kNone);
  if (items == 0) {
    return refuse(CL_INVALID_WORK_GROUP_SIZE, given(), " has a side of 0: make each side at least ",
                  "1, or leave the local size out for the driver to choose");
  }
  if (items > limits.group_size) {
    return refuse(CL_INVALID_WORK_GROUP_SIZE, given(), " makes work-groups of ", items,
                  " work-items, but the device takes at most ", limits.group_size,
                  " (max_work_group_size): use a smaller local size, or leave it out");
  }
  for (cl_uint i = 0; i < sizes.dimensions; ++i) {
    if (sizes.local.at(i) <= limits.group_sides.at(i)) continue;
    return refuse(CL_INVALID_WORK_ITEM_SIZE, given(), " is too large in dimension ", i,
                  ", where the device takes at most ", limits.group_sides.at(i),
                  " (max_work_item_sizes)");
  }
  return std::nullopt;
}

}  // namespace

WorkSizes WorkSizes::of(cl_uint dimensions, const void* global, const void* local,
                        const void* offset) {
  WorkSizes sizes{dimensions, local != nullptr, offset != nullptr};
  const std::size_t bytes = dimensions * sizeof(std::size_t);
  std::memcpy(sizes.global.data(), global, bytes);
  if (local != nullptr) std::memcpy(sizes.local.data(), local, bytes);
  if (offset != nullptr) std::memcpy(sizes.offset.data(), offset, bytes);
  return sizes;
}

void WorkSizes::default_to_required(const KernelLimits& limits) {
  if (has_local || limits.required_sides[0] == 0) return;
  std::copy_n(limits.required_sides.begin(), dimensions, local.begin());
  has_local = true;
}

std::optional<Refusal> WorkSizes::round_up() {
  for (cl_uint i = 0; rounds_up && i < dimensions; ++i) {
    if (local.at(i) == 0) continue;  // `refusal` reports it.
    const std::size_t rounded = next_multiple(global.at(i), local.at(i));
    if (rounded < global.at(i)) {
      return refuse(CL_INVALID_GLOBAL_WORK_SIZE, "the global size ", global.at(i),
                    " overflows 64 bits in dimension ", i,
                    " when it is rounded up to a multiple of ", local.at(i));
    }
    global.at(i) = rounded;
  }
  return std::nullopt;
}

std::optional<Refusal> WorkSizes::refusal(const KernelLimits& limits) const {
  if (auto found = global_refusal(*this, limits); found || !has_local) return found;
  return local_refusal(*this, limits);
}

std::uint64_t WorkSizes::safe_side(const KernelLimits& limits) const {
  const unsigned bits = 64 / dimensions;
  return std::min({limits.global_size, KernelLimits::kNone >> (64 - bits),
                   std::uint64_t{KernelLimits::kNone - std::ranges::max(offset)}});
}

std::string WorkSizes::explanation(std::uint64_t kernel_group_size) const {
  if (std::ranges::count(global, 0U) != 0)
    return "this device takes no global size of 0: skip a launch that has nothing to do";
  if (!has_local) return {};
  for (cl_uint i = 0; i < dimensions; ++i) {
    const std::uint64_t rest = global.at(i) % local.at(i);
    if (rest == 0) continue;
    return text_of("the global size ", global.at(i), " is not a multiple of the local size ",
                   local.at(i), " in dimension ", i, ": round it up to ",
                   global.at(i) - rest + local.at(i), " (launch with round_up) and let the extra ",
                   "work-items return at once, or choose a local size that divides it");
  }
  const std::uint64_t items = items_in(local).value_or(KernelLimits::kNone);
  if (items <= kernel_group_size) return {};
  return text_of("the local size ", sides_text(local, dimensions), " makes work-groups of ", items,
                 " work-items, but this kernel takes at most ", kernel_group_size,
                 " on this device (its work_group_size): use a smaller local size");
}

std::string WorkSizes::text() const {
  return text_of("global size ", sides_text(global, dimensions),
                 has_local ? ", local size " + sides_text(local, dimensions) : "",
                 has_offset ? ", offset " + sides_text(offset, dimensions) : "");
}

}  // namespace clframe
