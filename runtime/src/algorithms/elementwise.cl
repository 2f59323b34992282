// Works out one value for each element, and stores it. elementwise.cpp defines the macros.

CLF_FUNCTION CLF_VALUE clf_load(ulong index, CLF_PARAMETERS);

#define CLF_TILE (CLF_GROUP * CLF_ITEMS)

CLF_KERNEL(CLF_GROUP) clf_elementwise(CLF_PARAMETERS, CLF_ARRAY(out)) {
  const ulong start = (ulong)get_group_id(0) * CLF_TILE;
  // Intel's CPU compiler sees that elements are neighbours only by the global id.
  const ulong first = CLF_ITEMS == 1 ? get_global_id(0) : start + get_local_id(0);
  if (CLF_SPARES_BOUNDS && clf_count - start >= CLF_TILE) {
    // The output may be an input, so the compiler would not move a load before a store by itself.
    CLF_VALUE values[CLF_ITEMS];
#pragma unroll
    for (uint item = 0; item < CLF_ITEMS; ++item)
      values[item] = clf_load(first + item * CLF_GROUP, CLF_ARGUMENTS);
#pragma unroll
    for (uint item = 0; item < CLF_ITEMS; ++item) CLF_STORE(first + item * CLF_GROUP, values[item]);
  } else {
#if CLF_ITEMS == 1
    if (first < clf_count) CLF_STORE(first, clf_load(first, CLF_ARGUMENTS));
#else
    for (ulong i = first; i < clf_count; i += CLF_GROUP) CLF_STORE(i, clf_load(i, CLF_ARGUMENTS));
#endif
  }
}
