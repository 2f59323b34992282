#include "config/yaml.hpp"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

#include "support/files.hpp"
#include "support/utf8.hpp"

namespace clframe::gen::config {
namespace {

/// The size of a node with its aliases expanded, which the limits in yaml.hpp apply to.
struct Weight {
  std::size_t nodes = 0;
  std::size_t bytes = 0;
  std::size_t depth = 0;
};

/// Builds the tree from the parser's events, so that parsing stops as soon as a limit is passed.
class TreeBuilder final : public YAML::EventHandler {
 public:
  TreeBuilder(std::string file, Diagnostics& diagnostics)
      : file_(std::move(file)), diagnostics_(&diagnostics) {}

  Node take() { return std::move(root_); }

  [[nodiscard]] Location at(const YAML::Mark& mark) const {
    return {file_, static_cast<unsigned>(mark.line + 1), static_cast<unsigned>(mark.column + 1)};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (started_) throw YAML::ParserException(mark, "a file holds only one YAML document");
    started_ = true;
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(mark, Node::Kind::Null, "", anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    open(mark, Node::Kind::Scalar, tag, anchor);
    charge(mark, {0, value.size(), 0});
    if (find_non_text(value) != std::string_view::npos) {
      diagnostics_->error(at(mark), "an escape in this string gives something that is not text");
    }
    open_.back().node.scalar = value;
    open_.back().weight.bytes = value.size();
    close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw YAML::ParserException(mark, "this alias holds itself");
    charge(mark, found->second.second);
    attach(found->second.first, found->second.second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, Node::Kind::Sequence, tag, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, Node::Kind::Map, tag, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  struct Unfinished {
    Node node;
    YAML::Mark mark;
    YAML::anchor_t anchor = YAML::NullAnchor;
    Weight weight{1, 0, 1};
    std::optional<Node> key;  ///< In a map, the key whose value has not been parsed yet.
    std::unordered_map<std::string, unsigned> key_lines;
  };

  void charge(const YAML::Mark& mark, const Weight& weight) {
    const auto check = [&](std::size_t amount, std::size_t limit, std::string_view unit) {
      if (amount <= limit) return;
      throw YAML::ParserException(
          mark,
          fmt::format("the file is over the limit of {} {}, with aliases expanded", limit, unit));
    };
    check(open_.size() + weight.depth, kMostDepth, "levels of nesting");
    check(total_.nodes += weight.nodes, kMostNodes, "nodes");
    check(total_.bytes += weight.bytes, kMostTextBytes, "bytes of text");
  }

  void open(const YAML::Mark& mark, Node::Kind kind, const std::string& tag,
            YAML::anchor_t anchor) {
    charge(mark, {1, 0, 1});
    if (!tag.empty() && tag != "?" && tag != "!") {
      diagnostics_->error(at(mark), fmt::format("the tag '{}' means nothing here", tag));
    }
    open_.push_back({Node{kind, at(mark)}, mark, anchor});
  }

  void close() {
    Unfinished done = std::move(open_.back());
    open_.pop_back();
    if (done.anchor != YAML::NullAnchor) {
      // The anchor's copy of the node counts against the limits too.
      charge(done.mark, done.weight);
      anchors_[done.anchor] = {done.node, done.weight};
    }
    attach(std::move(done.node), done.weight);
  }

  void attach(Node node, const Weight& weight) {
    if (open_.empty()) {
      root_ = std::move(node);
      return;
    }
    Unfinished& parent = open_.back();
    parent.weight = {parent.weight.nodes + weight.nodes, parent.weight.bytes + weight.bytes,
                     std::max(parent.weight.depth, weight.depth + 1)};
    if (parent.node.kind == Node::Kind::Sequence) {
      parent.node.items.push_back(std::move(node));
    } else if (parent.key) {
      add_entry(parent, *parent.key, std::move(node));
      parent.key.reset();
    } else {
      parent.key = std::move(node);
    }
  }

  void add_entry(Unfinished& map, const Node& key, Node value) {
    if (key.kind != Node::Kind::Scalar) {
      diagnostics_->error(key.location, "a key must be a name");
      return;
    }
    const auto [first, added] = map.key_lines.emplace(key.scalar, key.location.line);
    if (!added) {
      diagnostics_->error(key.location, fmt::format("duplicate key '{}', first given on line {}",
                                                    key.scalar, first->second));
      return;
    }
    // yaml-cpp gives a missing value the location of whatever follows it, so use that of its key.
    if (!value) value.location = key.location;
    map.node.entries.push_back({key.scalar, key.location, std::move(value)});
  }

  std::string file_;
  Diagnostics* diagnostics_;
  bool started_ = false;
  Weight total_;
  std::vector<Unfinished> open_;
  std::unordered_map<YAML::anchor_t, std::pair<Node, Weight>> anchors_;
  Node root_;
};

/// yaml-cpp does not know a carriage return as a line's end unless a line feed follows it.
std::string with_line_feeds(std::string_view text) {
  std::string result(text);
  for (std::size_t i = 0; i < result.size(); ++i) {
    if (result[i] == '\r' && !text.substr(i + 1).starts_with('\n')) result[i] = '\n';
  }
  return result;
}

/// Names a cause of syntax errors that is hard to see, if there is one.
std::string hint_at(std::string_view text, const YAML::Mark& mark) {
  const std::size_t at = std::min(static_cast<std::size_t>(mark.pos), text.size());
  std::string_view line = text.substr(text.substr(0, at).rfind('\n') + 1);
  line = line.substr(0, line.find('\n'));
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != std::string_view::npos) {
    return "; indent with spaces, not tabs";
  }
  if (line.find("\u00a0") != std::string_view::npos) return "; this line has a no-break space";
  // A no-break space after the colon turns "key: value" into one scalar. The parser objects only at
  // the next key, so the cause may be on an earlier line.
  if (const std::size_t space = text.rfind(":\u00a0", at); space != std::string_view::npos) {
    return fmt::format("; line {} has a no-break space after its colon",
                       locate({}, text, space).line);
  }
  return line.starts_with("```") ? "; remove the Markdown fence" : "";
}

}  // namespace

Node parse_yaml(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
  const std::string text = with_line_feeds(without_bom(bytes));
  if (const std::size_t bad = find_non_text(text); bad != std::string_view::npos) {
    diagnostics.error(locate(file, text, bad), "this is not UTF-8 text");
    return {};
  }
  TreeBuilder builder(file, diagnostics);
  try {
    std::istringstream stream(text);
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& failure) {
    diagnostics.error(builder.at(failure.mark),
                      failure.msg + std::string(hint_at(text, failure.mark)));
    return {};
  }
  return builder.take();
}

}  // namespace clframe::gen::config
