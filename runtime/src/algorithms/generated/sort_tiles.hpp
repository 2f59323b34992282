// Generated from sort_tiles.cl by scripts/embed-kernels. Do not edit.
#pragma once

#include <string_view>

namespace clframe::algorithms {

inline constexpr std::string_view kSortTilesSource = R"opencl(#line 1 "clframe/sort_tiles.cl"
// The radix sort for GPUs. A work-group of GROUP work-items goes through its own part of the keys,
// one tile at a time. It sorts the tile by the digit in local memory, so that keys with the same
// digit are written side by side. Work-groups never wait for each other: a pass is three kernels.
//
// GROUP is a power of two from 16 to 256. ITEMS, the keys of a tile for each work-item, is odd, so
// that work-items use different banks of local memory. It is at least ROWS, and at most 15, which
// is as far as four bits count.

#define TILE (GROUP * ITEMS)
#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

// A sum over a work-group is made of this many partial sums.
#define SEGMENTS 16
#define SEGMENT (GROUP / SEGMENTS)

// Returns the sum of the earlier work-items' values, and the sum of all of them. `sums` has
// GROUP + SEGMENTS words, and a barrier must come before it is used again.
CLF_FUNCTION uint2 scan_group(uint value, local uint* sums) {
  const uint self = get_local_id(0);
  // Each segment is followed by its total.
  const uint slot = self + self / SEGMENT;
  sums[slot] = value;
  SYNC;
  if (self < SEGMENTS) {
    local uint* segment = sums + self * (SEGMENT + 1);
    uint sum = 0;
    for (uint i = 0; i < SEGMENT; ++i) {
      const uint next = segment[i];
      segment[i] = sum;
      sum += next;
    }
    segment[SEGMENT] = sum;
  }
  SYNC;
  uint2 result = (uint2)(sums[slot], 0);
  for (uint i = 0; i < SEGMENTS; ++i) {
    const uint total = sums[i * (SEGMENT + 1) + SEGMENT];
    result += (uint2)(i < self / SEGMENT ? total : 0, total);
  }
  return result;
}

// A tile's keys stay where they were loaded, and what is sorted is an entry for each of them. From
// its lowest bit on, an entry has the key's index in the tile (12 bits), its digit (8 bits), and
// room for the entry's next place (12 bits).
#define DIGIT_SHIFT 12
#define PLACE_SHIFT 20
CLF_FUNCTION uint index_in(uint entry) { return entry & 0xfff; }
CLF_FUNCTION uint digit_in(uint entry) { return entry >> DIGIT_SHIFT & 0xff; }

// Entries are read, held over a barrier, and overwritten. PoCL 7.1 repeats such a read after the
// barrier, unless it is volatile.
typedef local volatile uint* Entries;

// A work-item counts its entries by half a digit. Row `r` of the counters has a word for each
// work-item, with the counts of the values `r` and `r + 8` in its halves. The last row is empty,
// and only makes their number odd.
#define ROWS 9

// Sorts the entries by the four bits from `shift` on, stably. Each work-item gives its ITEMS
// consecutive entries in `own`, and all are left in `entries`, which holds the counters meanwhile.
CLF_FUNCTION void sort_by_half_digit(uint* own, uint shift, Entries entries, local uint* sums) {
  const uint self = get_local_id(0);
  ulong counts = 0;
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) {
    const uint field = 4 * (own[i] >> shift & 15);
    own[i] |= ((uint)(counts >> field) & 15) << PLACE_SHIFT;
    counts += (ulong)1 << field;
  }
  Entries counters = entries;
#pragma unroll
  for (uint row = 0; row < 8; ++row) {
    counters[row * GROUP + self] =
        ((uint)counts >> 4 * row & 15) | ((uint)(counts >> 32) >> 4 * row & 15) << 16;
  }
  counters[8 * GROUP + self] = 0;
  SYNC;

  // The sum of the counters before one is the place of the first entry that it counted.
  Entries run = counters + self * ROWS;
  uint before[ROWS];
  uint sum = 0;
#pragma unroll
  for (uint i = 0; i < ROWS; ++i) {
    before[i] = sum;
    sum += run[i];
  }
  const uint2 scanned = scan_group(sum, sums);
  // The values of the high halves come after all those of the low halves.
  const uint start = scanned.x + (scanned.y << 16);
#pragma unroll
  for (uint i = 0; i < ROWS; ++i) run[i] = start + before[i];
  SYNC;

#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) {
    const uint value = own[i] >> shift;
    own[i] += counters[(value & 7) * GROUP + self] >> 2 * (value & 8) << PLACE_SHIFT;
  }
  SYNC;
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) entries[own[i] >> PLACE_SHIFT] = own[i] & 0xfffff;
  SYNC;
}

// Sorts the entries of a tile with `size` keys by a digit, stably. They start in the order of the
// keys, unless `continues`. Entries past the keys stay last. A barrier must come before the call.
CLF_FUNCTION void sort_by_digit(local const KEY* tile, uint size, Order order, uint byte,
                                bool continues, Entries entries, local uint* sums) {
  const uint first = get_local_id(0) * ITEMS;
  uint own[ITEMS];
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) {
    const uint index = continues ? index_in(entries[first + i]) : first + i;
    const uint digit = index < size ? digit_of(tile[index], order, byte) : RADIX - 1;
    own[i] = index | digit << DIGIT_SHIFT;
  }
  SYNC;
  sort_by_half_digit(own, DIGIT_SHIFT, entries, sums);
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) own[i] = entries[first + i];
  SYNC;
  sort_by_half_digit(own, DIGIT_SHIFT + 4, entries, sums);
}

// Gives each work-item every GROUP-th key of a tile. All the loads start before any is waited for.
CLF_FUNCTION void load_keys(global const KEY* keys, uint size, KEY* own) {
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) {
    const uint index = i * GROUP + get_local_id(0);
    own[i] = index < size ? keys[index] : 0;
  }
}

CLF_FUNCTION void load_tile(global const KEY* keys, uint size, local KEY* tile) {
  KEY own[ITEMS];
  load_keys(keys, size, own);
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) tile[i * GROUP + get_local_id(0)] = own[i];
  SYNC;
}

// The whole sort of up to one tile, in one work-group.
CLF_KERNEL(GROUP) sort_small(KEY_PARAMETERS, PASS_PARAMETERS) {
  local KEY tile[TILE];
  local uint entries[TILE];
  local uint sums[GROUP + SEGMENTS];
  const Order order = ORDER;
  const Pass pass = PASS;
  load_tile(pass.keys, count, tile);
  for (uint byte = 0; byte < sizeof(KEY); ++byte) {
    sort_by_digit(tile, count, order, byte, byte != 0, entries, sums);
  }
  for (uint place = get_local_id(0); place < count; place += GROUP) {
    const uint index = index_in(entries[place]);
    put(pass, tile[index], index, place);
  }
}

// Work-items count into this many tables, since atomics on one word would run one after the other.
#define TABLES SEGMENT

// Row `p` of `counts` gets the number of keys in part `p` that have each digit.
CLF_KERNEL(GROUP) count_digits(KEY_PARAMETERS, uint byte, uint part_size, CLF_ARRAY(counts)) {
  local uint tables[RADIX * TABLES];
  const Order order = ORDER;
  const uint self = get_local_id(0);
  for (uint i = self; i < RADIX * TABLES; i += GROUP) tables[i] = 0;
  SYNC;
  const uint begin = get_group_id(0) * part_size;
  const uint size = min(part_size, count - begin);
  for (uint done = 0; done < size; done += TILE) {
    KEY own[ITEMS];
    load_keys(KEYS + begin + done, size - done, own);
#pragma unroll
    for (uint i = 0; i < ITEMS; ++i) {
      if (i * GROUP + self < size - done) {
        atomic_inc(&tables[digit_of(own[i], order, byte) * TABLES + self % TABLES]);
      }
    }
  }
  SYNC;
  for (uint digit = self; digit < RADIX; digit += GROUP) {
    uint sum = 0;
    // Work-items start at different tables, which are in different banks.
    for (uint i = 0; i < TABLES; ++i) sum += tables[digit * TABLES + (i + self / 2) % TABLES];
    COUNTS[get_group_id(0) * RADIX + digit] = sum;
  }
}

// Replaces each row of `counts` with the sum of the rows before it, and adds a row with the totals.
// It takes SEGMENTS work-items for each digit, and each of them has a range of the rows.
CLF_KERNEL(GROUP) scan_counts(CLF_ARRAY(counts), uint parts) {
  local uint sums[GROUP];
  const uint self = get_local_id(0);
  const uint segment = self / SEGMENT;
  global uint* column = COUNTS + get_group_id(0) * SEGMENT + self % SEGMENT;
  const uint rows = (parts + SEGMENTS - 1) / SEGMENTS;
  const uint begin = min(segment * rows, parts);
  const uint end = min(begin + rows, parts);
  uint sum = 0;
#pragma unroll 8
  for (uint row = begin; row < end; ++row) sum += column[row * RADIX];
  sums[self] = sum;
  SYNC;
  sum = 0;
  for (uint i = 0; i < segment; ++i) sum += sums[i * SEGMENT + self % SEGMENT];
#pragma unroll 8
  for (uint row = begin; row < end; ++row) {
    const uint next = column[row * RADIX];
    column[row * RADIX] = sum;
    sum += next;
  }
  if (segment == SEGMENTS - 1) column[parts * RADIX] = sum;
}

// Sets `next` to the index in the output of this work-group's first key with each digit.
CLF_FUNCTION void find_starts(global const uint* counts, local uint* next, local uint* sums) {
  const uint first = get_local_id(0) * (RADIX / GROUP);
  global const uint* totals = counts + get_num_groups(0) * RADIX + first;
  global const uint* before = counts + get_group_id(0) * RADIX + first;
  uint sum = 0;
  for (uint i = 0; i < RADIX / GROUP; ++i) sum += totals[i];
  sum = scan_group(sum, sums).x;
  for (uint i = 0; i < RADIX / GROUP; ++i) {
    next[first + i] = sum + before[i];
    sum += totals[i];
  }
}

// Writes a sorted tile, whose keys were read from `begin` on, and moves `next` past them. In
// between, each digit's `next` is lowered by the place of its first key, so that adding a place
// gives an index.
CLF_FUNCTION void write_tile(Pass pass, uint begin, uint size, local const KEY* tile,
                             Entries entries, local uint* next) {
  const uint self = get_local_id(0);
  uint own[ITEMS];
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) {
    const uint place = i * GROUP + self;
    own[i] = entries[place];
    const uint digit = digit_in(own[i]);
    if (place != 0 && place < size && digit != digit_in(entries[place - 1])) next[digit] -= place;
  }
  SYNC;
  if (pass.moves & WRITES_KEYS) {
#pragma unroll
    for (uint i = 0; i < ITEMS; ++i) {
      const uint place = i * GROUP + self;
      if (place < size) pass.sorted_keys[next[digit_in(own[i])] + place] = tile[index_in(own[i])];
    }
  }
  if (pass.moves & WRITES_TAGS) {
    // All the loads start before the first store waits for one.
    uint tags[ITEMS];
#pragma unroll
    for (uint i = 0; i < ITEMS; ++i) {
      tags[i] = i * GROUP + self < size ? tag_at(pass, begin + index_in(own[i])) : 0;
    }
#pragma unroll
    for (uint i = 0; i < ITEMS; ++i) {
      const uint place = i * GROUP + self;
      if (place < size) put_tag(pass, tags[i], next[digit_in(own[i])] + place);
    }
  }
  SYNC;
#pragma unroll
  for (uint i = 0; i < ITEMS; ++i) {
    const uint end = i * GROUP + self + 1;
    const uint digit = digit_in(own[i]);
    if (end == size || (end < size && digit != digit_in(entries[end]))) next[digit] += end;
  }
}

CLF_KERNEL(GROUP) scatter(KEY_PARAMETERS, PASS_PARAMETERS, uint byte, uint part_size,
                          CLF_ARRAY(counts)) {
  local KEY tile[TILE];
  local uint entries[TILE];
  local uint sums[GROUP + SEGMENTS];
  local uint next[RADIX];
  const Order order = ORDER;
  const Pass pass = PASS;
  find_starts(COUNTS, next, sums);
  const uint begin = get_group_id(0) * part_size;
  const uint part = min(part_size, count - begin);
  for (uint done = 0; done < part; done += TILE) {
    const uint size = min((uint)TILE, part - done);
    load_tile(pass.keys + begin + done, size, tile);
    sort_by_digit(tile, size, order, byte, false, entries, sums);
    write_tile(pass, begin + done, size, tile, entries, next);
  }
}
)opencl";

}  // namespace clframe::algorithms
