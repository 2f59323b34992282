#include "algorithms/fold.hpp"

#include <algorithm>

#include "algorithms/generated/reduce.hpp"
#include "algorithms/generated/scan.hpp"
#include "algorithms/generated/select.hpp"
#include "algorithms/types.hpp"

namespace clframe::algorithms {
namespace {

using Use = FoldKernels::Use;

/// A tile has `items` elements for each of `group` work-items.
struct Tiling {
  std::uint64_t group;
  std::uint64_t items;
};

Tiling tiling_for(const DeviceTraits& device, const Fold& fold, Use use) {
  // CLF_LEVELS of reduce.cl has to cover a lone work-item's tile.
  constexpr Tiling kAlone{1, 16384};
  constexpr std::uint64_t kGroup = 256;
  constexpr std::uint64_t kRunBytes = 64;
  constexpr std::uint64_t kLocalBytes = 24 << 10;
  if (device.is_cpu) return kAlone;
  const std::uint64_t size = fold.value.size();
  // With an odd number of items, neighbours' runs start in different banks of local memory.
  Tiling tiling{std::min<std::uint64_t>(kGroup, device.largest_group),
                std::clamp<std::uint64_t>(kRunBytes / size, 4, 16) - 1};
  tiling.items -= 1 - (tiling.items % 2);
  const std::uint64_t room = std::min(kLocalBytes, device.local_memory / 4 * 3);
  while (tiling.group > 1 && (tiling.items + 2) * tiling.group * size > room) tiling.group /= 2;
  if (tiling.group == 1) return {1, kGroup};
  if (use == Use::Reduce && fold.commutes) tiling.items = 16;
  return tiling;
}

void add_functions(Source& source, const Fold& fold, bool is_wide) {
  source.add_function("CLF_VALUE clf_load(ulong clf_index, CLF_PARAMETERS)",
                      text_of(fold.operands.loads(source), "return ", fold.load, ";"));
  const std::string combine = text_of("return ", fold.combine, ";");
  source.add_function("CLF_VALUE clf_combine(CLF_VALUE a, CLF_VALUE b)", combine);
  if (!fold.initial.empty())
    source.add_function("CLF_VALUE clf_initial(void)", text_of("return ", fold.initial, ";"));
  if (!is_wide) return;
  source.add_function("CLF_WIDE clf_load_wide(ulong clf_index, CLF_PARAMETERS)",
                      text_of(fold.operands.wide_loads(), "return convert_", c_name(fold.value),
                              "16(", fold.load, ");"));
  source.add_function("CLF_WIDE clf_combine_wide(CLF_WIDE a, CLF_WIDE b)", combine);
}

/// The type in which an element is copied, which must not be half.
ElementType copied_type(const ElementType& type) {
  return type.number() == CLF_ARG_HALF ? with_lanes(CLF_ARG_USHORT, type) : type;
}

void scan_tiles(Job& job, const Fold& fold, const Array& out, bool uses_initial,
                bool is_exclusive) {
  const FoldKernels kernels(job, fold, Use::Scan);
  // The kernel reads no ends if there is one tile.
  const Array ends = kernels.tiles() > 1 ? kernels.tile_ends() : out;
  if (fold.count != 0)
    kernels.launch("clf_scan", {ends, out, uses_initial ? 1U : 0U, is_exclusive ? 1U : 0U});
}

}  // namespace

Fold Fold::of(const Array& array, ElementType value, std::string combine) {
  return {Operands({{"x", value, array}}), array.count(), value, "x", std::move(combine)};
}

Fold Fold::over(const Array& totals) const {
  Fold next = *this;
  next.operands = Operands({{"x", value, totals}});
  next.count = totals.count();
  next.load = std::string("x");
  // The user's text was in the load, so the totals can share a program with other folds.
  if (commutes) {
    next.preamble = {};
    next.element.reset();
  }
  return next;
}

FoldKernels::FoldKernels(Job& job, const Fold& fold, Use use) : job_(job), fold_(fold) {
  const Tiling tiling = tiling_for(job.device(), fold, use);
  grid_ = {std::max<std::uint64_t>(divide_up(fold.count, tiling.group * tiling.items), 1),
           tiling.group};
  const bool is_wide = fold.is_wide && tiling.group == 1;

  Source source(job, fold.preamble);
  if (fold.element) source.name_element(*fold.element);
  const std::string value = source.type(fold.value, "T");
  source.define("CLF_VALUE", value);
  if (is_wide) source.define("CLF_WIDE", value, "16");
  source.define("CLF_GROUP", tiling.group);
  source.define("CLF_ITEMS", tiling.items);
  if (fold.commutes) source.define("CLF_COMMUTES");
  if (fold.is_exact || number_kind(fold.value) < NumberKind::Real) source.define("CLF_IS_EXACT");
  if (!fold.initial.empty()) source.define("CLF_HAS_INITIAL");
  fold.operands.declare(source);
  add_functions(source, fold, is_wide);

  std::vector<std::string_view> files{kReduceSource};
  if (use != Use::Reduce) files.push_back(kScanSource);
  if (use == Use::Select) {
    source.define("CLF_ELEMENT", source.type(copied_type(fold.operands.all.front().type), "T"));
    files.push_back(kSelectSource);
  }
  program_ = source.build(std::move(files));
}

void FoldKernels::launch(std::string_view kernel, std::initializer_list<Argument> others) const {
  job_.launch(program_, kernel, grid_, fold_.operands.arguments(fold_.count, others));
}

Array FoldKernels::tile_ends() const {
  const Array totals = job_.allocate(flat(fold_.value, tiles()));
  launch("clf_reduce", {totals, 0U});
  if (tiles() > 1) scan_tiles(job_, fold_.over(totals), totals, false, false);
  return totals;
}

Array reduce(Job& job, const Fold& fold, ElementType result) {
  const FoldKernels kernels(job, fold, Use::Reduce);
  const bool is_last = kernels.tiles() == 1;
  const Array totals =
      job.allocate(is_last ? ArrayLayout(result, {}) : flat(fold.value, kernels.tiles()));
  kernels.launch("clf_reduce", {totals, is_last ? 1U : 0U});
  return is_last ? totals : reduce(job, fold.over(totals), result);
}

void scan(Job& job, const Fold& fold, const Array& out, bool is_exclusive) {
  scan_tiles(job, fold, out, !fold.initial.empty(), is_exclusive);
}

}  // namespace clframe::algorithms
