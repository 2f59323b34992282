// Seeded mutations of opencl.yaml. CLFRAME_FUZZ_SEED and CLFRAME_FUZZ_SCALE make a longer run.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <random>

#include "annotate/constants.hpp"
#include "config/yaml.hpp"
#include "emit/c/c.hpp"
#include "parse/parse.hpp"
#include "support/files.hpp"
#include "surface/build.hpp"

namespace clframe::gen {
namespace {

std::size_t setting(const char* name) {
  const char* const text = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return text == nullptr ? 1 : std::stoul(text);
}

void collect(config::Node& node, std::vector<config::Node*>& nodes) {
  for (config::Node& item : node.items) {
    nodes.push_back(&item);
    collect(item, nodes);
  }
  for (config::Entry& entry : node.entries) {
    nodes.push_back(&entry.value);
    collect(entry.value, nodes);
  }
}

class ConfigurationFuzz : public testing::Test {
 protected:
  std::size_t below(std::size_t limit) { return random_() % limit; }

  static std::string own_text() {
    Diagnostics diagnostics;
    return read_file(CONFIGURATION_FILE, 1, diagnostics).value_or("");
  }

  void mutate_text(std::string& text) {
    constexpr std::array kPieces{
        "[",    "]",       "{",      "}",   ": ",  "- ",   "? ",   ",",           "&a ",  "*a",
        "!!x ", "|\n",     ">-\n",   "\"",  "'",   "\t",   "\r",   "\n",          "\n  ", "#",
        "~",    "\n---\n", "%YAML ", "\\u", "\\0", "\xff", "<<: ", "\xEF\xBB\xBF"};
    const std::size_t at = below(text.size() + 1);
    switch (below(4)) {
      case 0:
        text.erase(at, below(20));
        break;
      case 1:
        text.insert(at, text.substr(below(text.size() + 1), below(80)));
        break;
      default:
        text.insert(at, kPieces.at(below(kPieces.size())));
    }
  }

  /// Keeps the YAML well formed, so that the passes behind the parser are reached.
  void mutate_tree(config::Node& root) {
    constexpr std::array kScalars{"",        "0",   "-1", "18446744073709551615",
                                  "true",    "*",   "|",  "[]",
                                  "a(",      "a()", "?",  "bytes[0]",
                                  "1.2.3.4", "*/"};
    // By section first, or the long list of queries would take most mutations.
    std::vector<config::Node*> nodes;
    config::Node& section = root.entries[below(root.entries.size())].value;
    collect(root["functions"] && below(2) == 0 ? find(root, "functions") : section, nodes);
    if (nodes.empty()) return;
    config::Node& node = *nodes[below(nodes.size())];
    const config::Node other = *nodes[below(nodes.size())];
    const std::size_t choice = below(4);
    if (choice == 0) {
      node = {config::Node::Kind::Scalar, node.location, kScalars.at(below(kScalars.size()))};
    } else if (choice == 1) {
      node = {config::Node::Kind::Null, node.location};
    } else if (choice == 2 && !node.entries.empty() && !other.entries.empty() &&
               !node[other.entries.back().key]) {
      node.entries.push_back(other.entries.back());
    } else {
      node = other;
    }
  }

 private:
  static config::Node& find(config::Node& map, std::string_view key) {
    return std::ranges::find(map.entries, key, &config::Entry::key)->value;
  }

  std::mt19937_64 random_{setting("CLFRAME_FUZZ_SEED")};
};

TEST_F(ConfigurationFuzz, AnyTextIsReadOrRefusedWithAPlace) {
  const std::string whole = own_text();
  std::size_t refused = 0;
  const std::size_t runs = 4000 * setting("CLFRAME_FUZZ_SCALE");
  for (std::size_t run = 0; run < runs; ++run) {
    const std::size_t start = whole.rfind("\n\n", below(whole.size())) + 1;
    std::string text = whole.substr(start, whole.find('\n', start + below(600)) - start);
    for (std::size_t edits = below(4); edits > 0; --edits) mutate_text(text);

    Diagnostics diagnostics;
    config::parse_yaml(text, "fuzz.yaml", diagnostics);
    refused += diagnostics.failed() ? 1 : 0;
    for (const Diagnostics::Entry& entry : diagnostics.entries()) {
      ASSERT_GT(entry.location.line, 0U) << entry.message << " in:\n" << text;
    }
  }
  EXPECT_GT(refused, runs / 10);
  EXPECT_LT(refused, runs - (runs / 10));
}

TEST_F(ConfigurationFuzz, AnyRulesAreAppliedOrRefusedWithAPlace) {
  Diagnostics setup;
  const config::Node original = config::parse_yaml(own_text(), "fuzz.yaml", setup);
  const parse::OpenClHeaders headers = parse::opencl_headers(HEADERS_FOLDER, original, setup);
  const CApi runtime = parse::runtime_headers(setup);
  ASSERT_FALSE(setup.failed());

  std::size_t refused = 0;
  const std::size_t runs = 100 * setting("CLFRAME_FUZZ_SCALE");
  for (std::size_t run = 0; run < runs; ++run) {
    config::Node configuration = original;
    for (std::size_t edits = 1 + below(3); edits > 0; --edits) mutate_tree(configuration);

    Diagnostics diagnostics;
    diagnostics.set_strict(below(4) == 0);
    CApi raw = headers.api;
    group_constants(raw, headers.headings, configuration["constants"], diagnostics);
    const Api api = build_api(std::move(raw), runtime, configuration, diagnostics);
    if (diagnostics.failed()) {
      ++refused;
    } else {
      EXPECT_FALSE(emit_c(api).empty());
    }
    for (const Diagnostics::Entry& entry : diagnostics.entries()) {
      EXPECT_GT(entry.location.line, 0U) << "run " << run << ": " << entry.message;
    }
  }
  EXPECT_GT(refused, 0U);
  EXPECT_LT(refused, runs);
}

}  // namespace
}  // namespace clframe::gen
