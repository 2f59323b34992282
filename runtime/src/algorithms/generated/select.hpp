// Generated from select.cl by scripts/embed-kernels. Do not edit.
#pragma once

#include <string_view>

namespace clframe::algorithms {

inline constexpr std::string_view kSelectSource = R"opencl(#line 1 "clframe/select.cl"
// Copies the elements whose value is 1, in order. It follows scan.cl. The first operand has the
// elements, and `ends` has, for each tile, how many are kept up to its end. Nothing is written beyond
// that, even if the predicate gives another answer this time.

CLF_KERNEL(CLF_GROUP) clf_select(CLF_PARAMETERS, CLF_ARRAY(ends), CLF_ARRAY(out)) {
#if CLF_GROUP != 1
  CLF_SHARED tile[CLF_TILE];
  CLF_SHARED runs[2 * CLF_GROUP];
  CLF_SHARED* run_ends = clf_scan_tile(tile, runs, CLF_ARGUMENTS);
#endif
  const ulong start = clf_tile_start();
  const uint size = clf_tile_size(clf_count);
  const global CLF_ELEMENT* elements = CLF_ELEMENTS(CLF_ELEMENT, clf_0) + start;
  global CLF_ELEMENT* kept = CLF_ELEMENTS(CLF_ELEMENT, out);
  const global ulong* own_end = CLF_ELEMENTS(ulong, ends) + get_group_id(0);
  const ulong end = *own_end;
  ulong next = start != 0 ? own_end[-1] : 0;

#if CLF_GROUP == 1
  // An element that is not kept is overwritten by the next, which spares a branch on the data.
  for (uint i = 0; i < size && next < end; ++i) {
    kept[next] = elements[i];
    next += clf_load(start + i, CLF_ARGUMENTS);
  }
#else
  for (uint i = get_local_id(0); i < size; i += CLF_GROUP) {
    const ulong before = i != 0 ? clf_scanned(tile, run_ends, i - 1) : 0;
    if (clf_scanned(tile, run_ends, i) != before && next + before < end)
      kept[next + before] = elements[i];
  }
#endif
}
)opencl";

}  // namespace clframe::algorithms
