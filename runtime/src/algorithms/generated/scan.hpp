// Generated from scan.cl by scripts/embed-kernels. Do not edit.
#pragma once

#include <string_view>

namespace clframe::algorithms {

inline constexpr std::string_view kScanSource = R"opencl(#line 1 "clframe/scan.cl"
// Writes the running combinations of each tile's values. It follows reduce.cl. A tile is read before
// it is written, so the output may be the input.

// Adding this changes no number, whereas +0 would change -0.
#define CLF_NOTHING (-(CLF_VALUE)0)

#if CLF_GROUP != 1

// Each work-item scans one run of `tile`, and the group then scans the runs' totals. `runs` has room
// for two for each work-item, and the result is the half that has those.
CLF_FUNCTION CLF_SHARED* clf_scan_tile(CLF_SHARED* tile, CLF_SHARED* runs,
                                            CLF_PARAMETERS) {
  const uint lane = get_local_id(0);
  const uint last = clf_tile_size(clf_count) - 1;
  // The last element also fills the rest of a short tile, so nothing below needs a bound.
#pragma unroll
  for (uint item = 0; item < CLF_ITEMS; ++item) {
    const uint i = item * CLF_GROUP + lane;
    tile[i] = clf_load(clf_tile_start() + min(i, last), CLF_ARGUMENTS);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  CLF_SHARED* run = tile + lane * CLF_ITEMS;
  CLF_VALUE total = run[0];
#pragma unroll
  for (uint item = 1; item < CLF_ITEMS; ++item) {
    total = clf_combine(total, run[item]);
    run[item] = total;
  }

  uint side = 0;
  runs[lane] = total;
  for (uint distance = 1; distance < CLF_GROUP; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane >= distance) total = clf_combine(runs[side + lane - distance], total);
    side = CLF_GROUP - side;
    runs[side + lane] = total;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return runs + side;
}

// The combination of a scanned tile's values up to and including the one at `i`.
CLF_FUNCTION CLF_VALUE clf_scanned(CLF_SHARED* tile, CLF_SHARED* run_ends, uint i) {
  if (i < CLF_ITEMS) return tile[i];
  return clf_combine(run_ends[i / CLF_ITEMS - 1], tile[i]);
}

#elif defined(CLF_WIDE)

// Writes the running sums of whole vectors after the carry, and gives the last of them without it.
CLF_FUNCTION CLF_VALUE clf_scan_vectors(global CLF_VALUE* results, uint size, CLF_VALUE carry,
                                        CLF_PARAMETERS) {
  const CLF_WIDE none = CLF_NOTHING;
  CLF_WIDE before = none;
  for (uint i = 0; i < size; i += 16) {
    CLF_WIDE sums = clf_load_wide(clf_tile_start() + i, CLF_ARGUMENTS);
    sums += (CLF_WIDE)(none.s0, sums.s012, sums.s3456, sums.s789abcde);
    sums += (CLF_WIDE)(none.s01, sums.s01, sums.s2345, sums.s6789abcd);
    sums += (CLF_WIDE)(none.s0123, sums.s0123, sums.s456789ab);
    sums += (CLF_WIDE)(none.lo, sums.lo);
    vstore16(carry + (before + sums), 0, results + i);
    before += sums.sf;
  }
  return before.s0;
}

#endif

// `ends` has, for each tile, the combination of all the values up to its end.
CLF_KERNEL(CLF_GROUP)
clf_scan(CLF_PARAMETERS, CLF_ARRAY(ends), CLF_ARRAY(out), uint uses_initial, uint is_exclusive) {
#if CLF_GROUP != 1
  CLF_SHARED tile[CLF_TILE];
  CLF_SHARED runs[2 * CLF_GROUP];
  CLF_SHARED* run_ends = clf_scan_tile(tile, runs, CLF_ARGUMENTS);
#endif
  const ulong start = clf_tile_start();
  const uint size = clf_tile_size(clf_count);
  global CLF_VALUE* results = CLF_ELEMENTS(CLF_VALUE, out) + start;

  // The carry is all that comes before the tile. Sums within the tile start without it, so that
  // small numbers add up before they meet a large one.
  const bool has_carry = start != 0 || uses_initial;
  CLF_VALUE carry;
  if (start != 0) carry = CLF_ELEMENTS(CLF_VALUE, ends)[get_group_id(0) - 1];
#ifdef CLF_HAS_INITIAL
  if (uses_initial) carry = start != 0 ? clf_combine(clf_initial(), carry) : clf_initial();
#endif

#if defined(CLF_WIDE)
  if (!has_carry) carry = CLF_NOTHING;
  const uint in_vectors = size / 16 * 16;
  CLF_VALUE total = clf_scan_vectors(results, in_vectors, carry, CLF_ARGUMENTS);
  for (uint i = in_vectors; i < size; ++i) {
    total += clf_load(start + i, CLF_ARGUMENTS);
    results[i] = carry + total;
  }
#elif CLF_GROUP == 1
  CLF_VALUE total = clf_load(start, CLF_ARGUMENTS);
  if (is_exclusive) {
    results[0] = carry;
    for (uint i = 1; i < size; ++i) {
      const CLF_VALUE value = clf_load(start + i, CLF_ARGUMENTS);
      results[i] = clf_combine(carry, total);
      total = clf_combine(total, value);
    }
  } else if (has_carry) {
    results[0] = clf_combine(carry, total);
    for (uint i = 1; i < size; ++i) {
      total = clf_combine(total, clf_load(start + i, CLF_ARGUMENTS));
      results[i] = clf_combine(carry, total);
    }
  } else {
    results[0] = total;
    for (uint i = 1; i < size; ++i) {
      total = clf_combine(total, clf_load(start + i, CLF_ARGUMENTS));
      results[i] = total;
    }
  }
#else
#pragma unroll
  for (uint item = 0; item < CLF_ITEMS; ++item) {
    const uint i = item * CLF_GROUP + get_local_id(0);
    if (i >= size) continue;
    if (i < is_exclusive) {
      results[i] = carry;
    } else {
      const CLF_VALUE total = clf_scanned(tile, run_ends, i - is_exclusive);
      results[i] = has_carry ? clf_combine(carry, total) : total;
    }
  }
#endif
}
)opencl";

}  // namespace clframe::algorithms
