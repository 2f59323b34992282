// The configuration as an immutable tree that remembers where each part was written.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostics.hpp"

namespace clframe::gen::config {

struct Entry;

struct Node {
  enum class Kind : std::uint8_t { Null, Scalar, Sequence, Map };
  Kind kind = Kind::Null;
  Location location;
  std::string scalar;
  std::vector<Node> items;
  std::vector<Entry> entries;  ///< In written order, with unique keys.

  /// The value of a key, or a null node.
  const Node& operator[](std::string_view key) const;
  explicit operator bool() const { return kind != Kind::Null; }
};

struct Entry {
  std::string key;
  Location location;
  Node value;
};

/// Reads each file and lays it over those before it: maps merge by key, sequences are appended,
/// and a scalar replaces. A file with a `format` key is complete, and drops those before it. Checks
/// the format version and the top-level keys. Gives a null node if a file can't be read as a map.
Node load(const std::vector<std::filesystem::path>& files, Diagnostics& diagnostics);

/// Reads nodes as lists, maps, text and numbers. A null node reads as empty. A node of the wrong
/// shape is reported and reads as empty too, so that reading goes on and finds the other mistakes.
class Reader {
 public:
  explicit Reader(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

  /// Reports each key of a map that is not among `known`, with the nearest one that is.
  void allow(const Node& node, std::initializer_list<std::string_view> known) const;
  [[nodiscard]] const std::vector<Entry>& map(const Node& node) const;
  [[nodiscard]] const std::vector<Node>& sequence(const Node& node) const;
  [[nodiscard]] std::string text(const Node& node) const;
  /// Reads a sequence of scalars. A single scalar counts as a sequence of one.
  [[nodiscard]] std::vector<std::string> texts(const Node& node) const;
  /// As `texts`, but returns the nodes, which know where they were written.
  [[nodiscard]] std::vector<std::reference_wrapper<const Node>> scalars(const Node& node) const;
  [[nodiscard]] std::optional<bool> boolean(const Node& node) const;
  [[nodiscard]] std::optional<std::uint64_t> number(const Node& node) const;
  [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }

 private:
  Diagnostics* diagnostics_;
};

}  // namespace clframe::gen::config
