// Generated from sort_serial.cl by scripts/embed-kernels. Do not edit.
#pragma once

#include <string_view>

namespace clframe::algorithms {

inline constexpr std::string_view kSortSerialSource = R"opencl(#line 1 "clframe/sort_serial.cl"
// The radix sort for CPUs. A work-group is one work-item, which goes through its own part of the
// keys in order. Part `p` has `part_size` keys from `p * part_size` on, or the rest of them.

CLF_FUNCTION void count_range(global const KEY* keys, uint begin, uint end, Order order, uint byte,
                              uint* counts) {
  // Neighbours often have the same digit. With one table, each would wait for the last one's count.
  uint tables[4][RADIX];
  for (uint digit = 0; digit < RADIX; ++digit) {
    for (uint table = 0; table < 4; ++table) tables[table][digit] = 0;
  }
  size_t at = begin;
  for (; at + 4 <= end; at += 4) {
#pragma unroll
    for (uint table = 0; table < 4; ++table)
      ++tables[table][digit_of(keys[at + table], order, byte)];
  }
  for (; at < end; ++at) ++tables[0][digit_of(keys[at], order, byte)];
  for (uint digit = 0; digit < RADIX; ++digit) {
    counts[digit] = tables[0][digit] + tables[1][digit] + tables[2][digit] + tables[3][digit];
  }
}

// `next` has the index in the output of the next key with each digit.
CLF_FUNCTION void scatter_range(Pass pass, uint begin, uint end, Order order, uint byte,
                                uint* next) {
  for (uint at = begin; at < end; ++at) {
    const KEY key = pass.keys[at];
    put(pass, key, at, next[digit_of(key, order, byte)]++);
  }
}

// Row `p` of `counts` gets the number of keys in part `p` that have each digit.
CLF_KERNEL(1) count_digits(KEY_PARAMETERS, uint byte, uint part_size, CLF_ARRAY(counts)) {
  const Order order = ORDER;
  const uint part = get_global_id(0);
  const uint begin = part * part_size;
  uint own[RADIX];
  count_range(KEYS, begin, begin + min(part_size, count - begin), order, byte, own);
  for (uint digit = 0; digit < RADIX; ++digit) COUNTS[part * RADIX + digit] = own[digit];
}

CLF_KERNEL(1) scatter(KEY_PARAMETERS, PASS_PARAMETERS, uint byte, uint part_size,
                      CLF_ARRAY(counts)) {
  const Order order = ORDER;
  const Pass pass = PASS;
  const uint part = get_global_id(0);
  uint next[RADIX];
  uint start = 0;
  for (uint digit = 0; digit < RADIX; ++digit) {
    for (uint other = 0; other < get_global_size(0); ++other) {
      if (other == part) next[digit] = start;
      start += COUNTS[other * RADIX + digit];
    }
  }
  const uint begin = part * part_size;
  scatter_range(pass, begin, begin + min(part_size, count - begin), order, byte, next);
}

// The whole sort in one work-item. The passes write to the spare arrays and to the sorted ones in
// turn, so `sorted_keys` must have room for the keys even if they are not wanted.
CLF_KERNEL(1) sort_small(KEY_PARAMETERS, PASS_PARAMETERS, CLF_ARRAY(spare_keys),
                         CLF_ARRAY(spare_tags)) {
  const Order order = ORDER;
  Pass pass = PASS;
  for (uint byte = 0; byte < sizeof(KEY); ++byte) {
    uint next[RADIX];
    count_range(pass.keys, 0, count, order, byte, next);
    for (uint digit = 0, start = 0; digit < RADIX; ++digit) {
      const uint keys_with_digit = next[digit];
      next[digit] = start;
      start += keys_with_digit;
    }
    const uint passes_left = sizeof(KEY) - 1 - byte;
    pass.sorted_keys = passes_left % 2 == 0 ? SORTED_KEYS : CLF_ELEMENTS(KEY, spare_keys);
    pass.sorted_tags = passes_left % 2 == 0 ? SORTED_TAGS : CLF_ELEMENTS(uint, spare_tags);
    pass.moves = passes_left == 0 ? moves : (moves | WRITES_KEYS) & ~WIDENS_TAGS;
    if (byte != 0) pass.moves |= READS_TAGS;
    scatter_range(pass, 0, count, order, byte, next);
    pass.keys = pass.sorted_keys;
    pass.tags = pass.sorted_tags;
  }
}
)opencl";

}  // namespace clframe::algorithms
