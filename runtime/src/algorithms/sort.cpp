#include "algorithms/sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>

#include "algorithms/generated/gather.hpp"
#include "algorithms/generated/sort_keys.hpp"
#include "algorithms/generated/sort_serial.hpp"
#include "algorithms/generated/sort_tiles.hpp"
#include "algorithms/source.hpp"
#include "algorithms/types.hpp"

namespace clframe::algorithms {
namespace {

constexpr std::uint64_t kRadix = 256;

// What a pass moves, as in sort_keys.cl. A tag is a 32-bit word that travels with its key.
constexpr std::uint32_t kWritesKeys = 1;
constexpr std::uint32_t kWritesTags = 2;
constexpr std::uint32_t kReadsTags = 4;
constexpr std::uint32_t kWidensTags = 8;

/// OpenCL's unsigned integer type, or vector of them, with this size: a power of two up to 16.
const char* bits_of_size(std::uint64_t size) {
  constexpr std::array kNames{"uchar", "ushort", "uint", "ulong", "uint4"};
  return kNames.at(std::countr_zero(size));
}

void require_sortable(const Array& keys) {
  const ElementType& type = keys.type();
  if (type.is_struct() || type.lanes() != 1) {
    fail(CLF_INVALID_ARGUMENT, "an array of ", type.name(), " can't be sorted, since its elements ",
         "have no order. Sort an array of numbers, and pass this one as its values");
  }
  if (keys.count() > UINT32_MAX) {
    fail(CLF_UNSUPPORTED, "the array has ", keys.count(), " elements, but a sort takes at most ",
         UINT32_MAX, ". Sort slices of it");
  }
}

/// The bits of a key that the kernels need to compare two.
struct KeyOrder {
  explicit KeyOrder(const ElementType& type) {
    const std::uint32_t number = type.number();
    if (number_kind(type) >= NumberKind::Signed) sign = std::uint64_t{1} << ((8 * type.size()) - 1);
    if (number == CLF_ARG_HALF) infinity = 0x7c00;
    if (number == CLF_ARG_FLOAT) infinity = 0x7f800000;
    if (number == CLF_ARG_DOUBLE) infinity = 0x7ff0000000000000;
  }

  std::uint64_t sign = 0;
  std::uint64_t infinity = 0;
};

/// The GROUP and ITEMS of sort_tiles.cl.
struct SortTile {
  /// The largest tile that the device's local memory holds. A CPU has none.
  static std::optional<SortTile> of(const DeviceTraits& device, std::uint64_t key_size) {
    // Some drivers keep a kernel's arguments in local memory.
    constexpr std::uint64_t kReserve = 256;
    if (device.is_cpu) return std::nullopt;
    for (std::uint64_t group = std::min(device.largest_group, 256U); group >= 16; group /= 2) {
      for (const std::uint64_t items : {15, 13, 11, 9}) {
        const std::uint64_t to_scatter =
            (group * items * (key_size + 4)) + (4 * (group + 16 + kRadix));
        const std::uint64_t to_count = 4 * kRadix * group / 16;
        if (std::max(to_scatter, to_count) + kReserve <= device.local_memory)
          return SortTile{group, items};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::uint64_t size() const { return group * items; }

  std::uint64_t group;
  std::uint64_t items;
};

/// The arrays that a pass reads or writes. Where a pass has no use for one, any array stands in.
struct KeysAndTags {
  Array keys;
  Array tags;
};

class RadixSort {
 public:
  /// There is at least one key.
  RadixSort(Job& job, const Array& keys)
      : job_(job),
        keys_(job.readable(keys)),
        count_(static_cast<std::uint32_t>(keys.count())),
        passes_(static_cast<std::uint32_t>(keys.type().size())),
        order_(keys.type()),
        tile_(SortTile::of(job.device(), keys.type().size())),
        program_(build()) {}

  /// `moves` says what is read from `tags` and written to `result`. Earlier passes use the result's
  /// arrays too, so it needs its keys even if they are not wanted.
  void run(const Array& tags, const KeysAndTags& result, std::uint32_t moves) {
    // A CPU sorts this many keys in one thread in the time that it would save with more.
    constexpr std::uint64_t kFewKeys = 1 << 15;
    KeysAndTags from{keys_, tags};
    if (tile_ && count_ <= tile_->size()) {
      move_keys("sort_small", 1, from, result, moves, {});
      return;
    }
    const KeysAndTags spare = passes_ == 1 ? result : spare_arrays(moves);
    if (!tile_ && count_ <= kFewKeys) {
      move_keys("sort_small", 1, from, result, moves, {spare.keys, spare.tags});
      return;
    }

    const std::uint32_t part_size = size_of_parts();
    const std::uint64_t parts = divide_up(count_, part_size);
    const Array counts = job_.allocate(flat(ElementType(CLF_ARG_UINT), (parts + 1) * kRadix));
    for (std::uint32_t byte = 0; byte < passes_; ++byte) {
      job_.launch(program_, "count_digits", grid(parts),
                  {from.keys, count_, order_.sign, order_.infinity, byte, part_size, counts});
      if (tile_) {
        job_.launch(program_, "scan_counts", grid(16 * kRadix / tile_->group),
                    {counts, static_cast<std::uint32_t>(parts)});
      }
      const std::uint32_t passes_left = passes_ - 1 - byte;
      const KeysAndTags& to = passes_left % 2 == 0 ? result : spare;
      const std::uint32_t own = passes_left == 0 ? moves : (moves | kWritesKeys) & ~kWidensTags;
      move_keys("scatter", parts, from, to, byte == 0 ? own : own | kReadsTags,
                {byte, part_size, counts});
      from = to;
    }
  }

 private:
  Program build() {
    Source source(job_);
    source.define("KEY", bits_of_size(keys_.type().size()));
    if (!tile_) return source.build({kSortKeysSource, kSortSerialSource});
    source.define("GROUP", tile_->group);
    source.define("ITEMS", tile_->items);
    return source.build({kSortKeysSource, kSortTilesSource});
  }

  [[nodiscard]] Grid grid(std::uint64_t groups) const { return {groups, tile_ ? tile_->group : 1}; }

  /// The number of keys that one work-group has.
  [[nodiscard]] std::uint32_t size_of_parts() const {
    const std::uint64_t units = job_.device().compute_units;
    if (!tile_) {
      constexpr std::uint64_t kSmallest = 1 << 14;
      return static_cast<std::uint32_t>(std::max(divide_up(count_, 4 * units), kSmallest));
    }
    // A compute unit runs 1, 2, 3, 4 or 6 work-groups at once, and 12 keeps it full to the end.
    // Mesa's llvmpipe would cut short the loops of a much longer part.
    constexpr std::uint64_t kMostTiles = 64;
    const std::uint64_t tiles = divide_up(count_, 12 * units * tile_->size());
    return static_cast<std::uint32_t>(std::min(tiles, kMostTiles) * tile_->size());
  }

  KeysAndTags spare_arrays(std::uint32_t moves) {
    const Array keys = job_.allocate(flat(keys_.type(), count_));
    if ((moves & kWritesTags) == 0) return {keys, keys};
    return {keys, job_.allocate(flat(ElementType(CLF_ARG_UINT), count_))};
  }

  void move_keys(std::string_view kernel, std::uint64_t groups, const KeysAndTags& from,
                 const KeysAndTags& to, std::uint32_t moves, std::initializer_list<Argument> more) {
    std::vector<Argument> arguments{from.keys, count_,  order_.sign, order_.infinity,
                                    from.tags, to.keys, to.tags,     moves};
    arguments.insert(arguments.end(), more);
    job_.launch(program_, kernel, grid(groups), arguments);
  }

  Job& job_;
  Array keys_;
  std::uint32_t count_;
  std::uint32_t passes_;
  KeyOrder order_;
  std::optional<SortTile> tile_;
  Program program_;
};

/// Sets each element of `result` to the value that has the index, a uint, in its place.
void gather_values(Job& job, const Array& values, const Array& indices, const Array& result) {
  const std::uint64_t unit = std::min<std::uint64_t>(alignment_of(values.type()), 16);
  const std::uint64_t count = values.layout().bytes() / unit;
  const Grid grid = striding_grid(job.device(), count);
  Source source(job);
  source.define("UNIT", bits_of_size(unit));
  source.define("UNITS", values.type().size() / unit);
  source.define("GROUP", grid.group_size);
  job.launch(source.build({kGatherSource}), "gather", grid, {count, values, indices, result});
}

}  // namespace

Array sorted(Job& job, const Array& keys) {
  require_sortable(keys);
  const Array result = job.allocate(flat(keys.type(), keys.count()));
  if (keys.count() != 0) RadixSort(job, keys).run(result, {result, result}, kWritesKeys);
  return result;
}

Array argsort(Job& job, const Array& keys) {
  require_sortable(keys);
  const Array indices = job.allocate(flat(ElementType(CLF_ARG_LONG), keys.count()));
  if (keys.count() == 0) return indices;
  const Array room = job.allocate(flat(keys.type(), keys.count()));
  RadixSort(job, keys).run(indices, {room, indices}, kWritesTags | kWidensTags);
  return indices;
}

SortedPairs sorted_with(Job& job, const Array& keys, const Array& values) {
  require_sortable(keys);
  if (values.layout().shape != keys.layout().shape) {
    fail(CLF_INVALID_ARGUMENT, "values is ", values.layout().text(),
         ", but the keys have the shape ", shape_text(keys.layout().shape),
         ". Give one value for each key: view() makes each row ", "one vector or struct");
  }
  const SortedPairs result{job.allocate(flat(keys.type(), keys.count())),
                           job.allocate(flat(values.type(), keys.count()))};
  if (keys.count() == 0) return result;
  const Array input = job.readable(values);
  RadixSort sort(job, keys);
  if (values.type().size() == 4 && alignment_of(values.type()) == 4) {
    sort.run(input, {result.keys, result.values}, kWritesKeys | kWritesTags | kReadsTags);
  } else {
    const Array indices = job.allocate(flat(ElementType(CLF_ARG_UINT), keys.count()));
    sort.run(indices, {result.keys, indices}, kWritesKeys | kWritesTags);
    gather_values(job, input, indices, result.values);
  }
  return result;
}

}  // namespace clframe::algorithms
