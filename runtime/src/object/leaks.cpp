#include "object/leaks.hpp"

#include <cstdio>
#include <map>
#include <mutex>
#include <string>

#include "call/call.hpp"

namespace clframe::leaks {
namespace {

struct Ledger {
  std::mutex mutex;
  std::map<clf_id, std::string> origins;
  /// Counts, by the line of the report.
  std::map<std::string, std::uint64_t> collected;
};

std::string describe(clf_id id, const std::string& origin) {
  return text_of(kind_name(kind_of(id)), origin.empty() ? "" : " made at " + origin);
}

}  // namespace

void opened(clf_id id) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  ledger.origins.emplace(id, "");
}

void closed(clf_id id, bool by_collector) {
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  const auto entry = ledger.origins.extract(id);
  if (entry && by_collector)
    ++ledger.collected[describe(id, entry.mapped()) + " (left to the collector)"];
}

void report() {
  if (!process::is(process::kReportingLeaks)) return;
  auto& ledger = immortal<Ledger>();
  const std::lock_guard lock(ledger.mutex);
  std::map<std::string, std::uint64_t> lines = ledger.collected;
  for (const auto& [id, origin] : ledger.origins) ++lines[describe(id, origin)];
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

using namespace clframe;

int32_t clf_debug_reports_leaks(clf_frame* frame, clf_bool* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = process::is(process::kReportingLeaks) ? 1 : 0;
  });
}

int32_t clf_object_set_origin(clf_frame* frame, clf_id object, const char* origin,
                              uint64_t origin_size) {
  return operation(frame, __func__, [&](Call& call) {
    const char* text = call.text(origin, origin_size, "origin");
    auto& ledger = immortal<leaks::Ledger>();
    const std::lock_guard lock(ledger.mutex);
    if (const auto entry = ledger.origins.find(object); entry != ledger.origins.end())
      entry->second = text;
  });
}
