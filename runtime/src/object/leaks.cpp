#include "object/leaks.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <string>

#include "base/failure.hpp"
#include "base/process.hpp"

namespace clframe::leaks {
namespace {

struct OpenObject {
  const char* kind;
  std::string origin;

  [[nodiscard]] std::string text() const {
    return text_of(kind, origin.empty() ? "" : " made at " + origin);
  }
};

struct Ledger {
  std::mutex mutex;
  std::map<clf_id, OpenObject> open;
  /// How many objects the collector has closed, for each line of the report.
  std::map<std::string, std::uint64_t> collected;
};

}  // namespace

void opened(clf_id id, const char* kind) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  ledger.open.emplace(id, OpenObject{kind, ""});
}

void set_origin(clf_id id, std::string_view origin) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  if (const auto entry = ledger.open.find(id); entry != ledger.open.end())
    entry->second.origin = origin;
}

void closed(clf_id id, bool by_collector) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  const auto entry = ledger.open.extract(id);
  if (entry && by_collector) ++ledger.collected[entry.mapped().text() + " (left to the collector)"];
}

void report() {
  if (!process::is(process::kReportingLeaks)) return;
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  std::map<std::string, std::uint64_t> lines = ledger.collected;
  for (const auto& [id, object] : ledger.open) ++lines[object.text()];
  std::uint64_t total = 0;
  std::string text;
  for (const auto& [line, count] : lines) {
    total += count;
    text += text_of("  ", count, " x ", line, "\n");
  }
  if (total == 0) return;
  text = text_of("clframe: ", total, total == 1 ? " object was" : " objects were",
                 " never closed\n", text);
  static_cast<void>(std::fputs(text.c_str(), stderr));
}

}  // namespace clframe::leaks
