#include "call/properties.hpp"

#include <algorithm>

#include "base/wording.hpp"
#include "call/wrap.hpp"

namespace clframe {
namespace {

const KeyInfo* find_key(const ListInfo& list, std::uint64_t key) {
  const auto found = std::ranges::find(list.keys, key, &KeyInfo::key);
  return found != list.keys.end() ? &*found : nullptr;
}

void encode_entry(Call& call, const KeyInfo& key, std::span<const std::uint64_t> values,
                  std::vector<std::uint64_t>& encoded) {
  if (!key.is_list && values.size() != 1) {
    fail(CLF_INVALID_ARGUMENT, key.name, " takes one value, not ", values.size());
  }
  encoded.push_back(key.key);
  for (const std::uint64_t value : values) {
    if (key.is_list && value == key.end) {
      fail(CLF_INVALID_ARGUMENT, key.name, " can't hold ", static_cast<std::int64_t>(value),
           ", which would end its list");
    }
    encoded.push_back(
        key.kind == Kind::None
            ? value
            : reinterpret_cast<std::uint64_t>(call.objects.get(value, key.kind, key.name).native));
  }
  if (key.is_list) encoded.push_back(key.end);
}

std::span<std::uint64_t> in_frame(Call& call, const std::vector<std::uint64_t>& words,
                                  std::size_t zeros) {
  const std::span<std::uint64_t> copy = call.scratch.allocate<std::uint64_t>(words.size() + zeros);
  std::ranges::copy(words, copy.begin());
  return copy;
}

}  // namespace

void* encode_properties(Call& call, const std::uint64_t* words, std::uint64_t count,
                        const ListInfo& list, std::uint64_t platform_key) {
  array_of(words, count, "the property list");
  std::vector<std::uint64_t> encoded;
  std::vector<std::uint64_t> keys;
  for (std::span rest(words, count); !rest.empty(); rest = rest.subspan(2 + rest[1])) {
    if (rest.size() < 2 || rest[1] > rest.size() - 2 || rest[0] == 0) {
      fail(CLF_INVALID_ARGUMENT, "the property list is malformed at word ", count - rest.size(),
           ": each entry is a key that is not 0, a count, and that many values");
    }
    if (std::ranges::count(keys, rest[0]) != 0) {
      const KeyInfo* repeated = find_key(list, rest[0]);
      fail(CLF_INVALID_ARGUMENT, "the property list has ",
           repeated != nullptr ? repeated->name : hexadecimal(rest[0]), " twice: keep one");
    }
    keys.push_back(rest[0]);
    if (rest[0] == platform_key) platform_key = 0;
    const KeyInfo* known = find_key(list, rest[0]);
    const KeyInfo unknown{rest[0], "a property", Kind::None, rest[1] != 1, 0};
    encode_entry(call, known != nullptr ? *known : unknown, rest.subspan(2, rest[1]), encoded);
  }
  if (platform_key != 0) {
    encoded.insert(
        encoded.end(),
        {platform_key, reinterpret_cast<std::uint64_t>(call.objects.platform().handle())});
  }
  // The list ends in two zeros, in case the driver takes an unknown key to start an inner list.
  return encoded.empty() ? nullptr : in_frame(call, encoded, 2).data();
}

clf_list decode_properties(Call& call, std::span<const std::uint64_t> words, const ListInfo& list) {
  std::vector<std::uint64_t> flat;
  while (words.size() >= 2 && words[0] != 0) {
    const KeyInfo* key = find_key(list, words[0]);
    const bool is_list = key != nullptr && key->is_list;
    const auto rest = words.subspan(1);
    const auto values =
        is_list ? std::span(rest.begin(), std::ranges::find(rest, key->end)) : rest.first(1);
    flat.insert(flat.end(), {words[0], values.size()});
    for (const std::uint64_t value : values) {
      const bool is_object = key != nullptr && key->kind != Kind::None && value != 0;
      flat.push_back(is_object
                         ? call.results.give(wrap_found(key->kind, reinterpret_cast<void*>(value),
                                                        call.objects.receiver()))
                         : value);
    }
    words = rest.subspan(std::min(rest.size(), values.size() + (is_list ? 1 : 0)));
  }
  return call.scratch.list_result(in_frame(call, flat, 0));
}

}  // namespace clframe
