// Combines the values of each tile into one. fold.cpp defines the macros and these functions.

CLF_FUNCTION CLF_VALUE clf_load(ulong index, CLF_PARAMETERS);
CLF_FUNCTION CLF_VALUE clf_combine(CLF_VALUE a, CLF_VALUE b);
#ifdef CLF_HAS_INITIAL
CLF_FUNCTION CLF_VALUE clf_initial(void);
#endif

#define CLF_TILE (CLF_GROUP * CLF_ITEMS)
// Unless it is volatile, PoCL 7 may read local memory again after a barrier, when it has changed.
#define CLF_SHARED local volatile CLF_VALUE

CLF_FUNCTION ulong clf_tile_start(void) { return (ulong)get_group_id(0) * CLF_TILE; }
CLF_FUNCTION uint clf_tile_size(ulong count) {
  return (uint)min(count - clf_tile_start(), (ulong)CLF_TILE);
}

#if CLF_GROUP == 1

// A lone work-item combines short runs, and merges them like the carries of a binary counter. That
// is pairwise summation, with the operands kept in order. Without rounding, one run is faster.
#ifdef CLF_IS_EXACT
#define CLF_RUN CLF_TILE
#else
#define CLF_RUN 16
#endif
#define CLF_LEVELS 11

CLF_FUNCTION CLF_VALUE clf_total_of(ulong start, uint size, CLF_PARAMETERS) {
  CLF_VALUE pending[CLF_LEVELS];
  uint depth = 0;
  for (uint first = 0; first < size; first += CLF_RUN) {
    const uint end = min(first + (uint)CLF_RUN, size);
    CLF_VALUE total = clf_load(start + first, CLF_ARGUMENTS);
    for (uint i = first + 1; i < end; ++i)
      total = clf_combine(total, clf_load(start + i, CLF_ARGUMENTS));
    for (uint runs = first / CLF_RUN; runs & 1; runs >>= 1)
      total = clf_combine(pending[--depth], total);
    pending[depth++] = total;
  }
  CLF_VALUE total = pending[--depth];
  while (depth > 0) total = clf_combine(pending[--depth], total);
  return total;
}

#ifdef CLF_WIDE
CLF_FUNCTION CLF_WIDE clf_load_wide(ulong index, CLF_PARAMETERS);
CLF_FUNCTION CLF_WIDE clf_combine_wide(CLF_WIDE a, CLF_WIDE b);

#define CLF_BLOCK 128

CLF_FUNCTION CLF_WIDE clf_four_vectors(ulong start, CLF_PARAMETERS) {
  return clf_combine_wide(clf_combine_wide(clf_load_wide(start, CLF_ARGUMENTS),
                                           clf_load_wide(start + 16, CLF_ARGUMENTS)),
                          clf_combine_wide(clf_load_wide(start + 32, CLF_ARGUMENTS),
                                           clf_load_wide(start + 48, CLF_ARGUMENTS)));
}

// As clf_total_of, in 16 lanes.
CLF_FUNCTION CLF_VALUE clf_total_of_blocks(ulong start, uint blocks, CLF_PARAMETERS) {
  CLF_WIDE pending[CLF_LEVELS];
  uint depth = 0;
  for (uint block = 0; block < blocks; ++block, start += CLF_BLOCK) {
    CLF_WIDE total = clf_combine_wide(clf_four_vectors(start, CLF_ARGUMENTS),
                                      clf_four_vectors(start + CLF_BLOCK / 2, CLF_ARGUMENTS));
    for (uint done = block; done & 1; done >>= 1) total = clf_combine_wide(pending[--depth], total);
    pending[depth++] = total;
  }
  CLF_WIDE total = pending[--depth];
  while (depth > 0) total = clf_combine_wide(pending[--depth], total);
  total = clf_combine_wide(total, total.s89abcdef89abcdef);
  total = clf_combine_wide(total, total.s4567456745674567);
  total = clf_combine_wide(total, total.s2323232323232323);
  return clf_combine(total.s0, total.s1);
}
#endif

CLF_FUNCTION CLF_VALUE clf_tile_total(CLF_PARAMETERS) {
  const ulong start = clf_tile_start();
  const uint size = clf_tile_size(clf_count);
#ifdef CLF_WIDE
  if (size >= CLF_BLOCK) {
    const CLF_VALUE total = clf_total_of_blocks(start, size / CLF_BLOCK, CLF_ARGUMENTS);
    const uint rest = size % CLF_BLOCK;
    if (rest == 0) return total;
    return clf_combine(total, clf_total_of(start + size - rest, rest, CLF_ARGUMENTS));
  }
#endif
  return clf_total_of(start, size, CLF_ARGUMENTS);
}

#else

// Neighbouring work-items read neighbouring elements, unless the order of the operands matters.
#ifdef CLF_COMMUTES
#define CLF_FIRST_ITEM(lane) (lane)
#define CLF_STRIDE CLF_GROUP
#else
#define CLF_FIRST_ITEM(lane) ((lane) * CLF_ITEMS)
#define CLF_STRIDE 1
#endif

// Leaves the tile's total in runs[0], where work-item 0 may read it.
CLF_FUNCTION void clf_reduce_tile(CLF_SHARED* runs, CLF_PARAMETERS) {
  const uint lane = get_local_id(0);
  const uint size = clf_tile_size(clf_count);
  const ulong start = clf_tile_start();
  const uint first = CLF_FIRST_ITEM(lane);
  if (first < size) {
    CLF_VALUE total = clf_load(start + first, CLF_ARGUMENTS);
    if (size == CLF_TILE) {
#pragma unroll
      for (uint item = 1; item < CLF_ITEMS; ++item)
        total = clf_combine(total, clf_load(start + first + item * CLF_STRIDE, CLF_ARGUMENTS));
    } else {
      const uint end = min(size, first + CLF_ITEMS * CLF_STRIDE);
      for (uint i = first + CLF_STRIDE; i < end; i += CLF_STRIDE)
        total = clf_combine(total, clf_load(start + i, CLF_ARGUMENTS));
    }
    runs[lane] = total;
  }
  for (uint step = 1; step < CLF_GROUP; step *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
#ifdef CLF_COMMUTES
    const uint distance = CLF_GROUP / 2 / step;
    if (lane < distance && lane + distance < size)
      runs[lane] = clf_combine(runs[lane], runs[lane + distance]);
#else
    const uint left = 2 * step * lane;
    if (CLF_FIRST_ITEM(left + step) < size) runs[left] = clf_combine(runs[left], runs[left + step]);
#endif
  }
}

#endif

// With `is_last`, there is one tile, and its total takes the initial value in.
CLF_KERNEL(CLF_GROUP) clf_reduce(CLF_PARAMETERS, CLF_ARRAY(totals), uint is_last) {
#if CLF_GROUP != 1
  CLF_SHARED runs[CLF_GROUP];
  clf_reduce_tile(runs, CLF_ARGUMENTS);
  if (get_local_id(0) != 0) return;
#endif
  global CLF_VALUE* result = CLF_ELEMENTS(CLF_VALUE, totals) + get_group_id(0);
#ifdef CLF_HAS_INITIAL
  if (clf_count == 0) {
    *result = clf_initial();
    return;
  }
#endif
#if CLF_GROUP == 1
  CLF_VALUE total = clf_tile_total(CLF_ARGUMENTS);
#else
  CLF_VALUE total = runs[0];
#endif
#ifdef CLF_HAS_INITIAL
  if (is_last) total = clf_combine(clf_initial(), total);
#endif
  *result = total;
}
