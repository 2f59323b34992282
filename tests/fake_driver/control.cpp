// The text commands that README.md describes.
#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <utility>

#include "commands.hpp"
#include "functions.hpp"
#include "memory.hpp"
#include "system.hpp"

namespace fake {
namespace {

constexpr cl_int kDefaultFailure = -9999;

class Words {
 public:
  explicit Words(std::string_view text) : text_(text) {}

  /// Whether the current command has more words.
  bool more() {
    text_.remove_prefix(std::min(text_.find_first_not_of(" \n"), text_.size()));
    return !text_.empty() && text_[0] != ';';
  }

  /// Moves to the start of a command, if there is another.
  bool next_command() {
    text_.remove_prefix(std::min(text_.find_first_not_of(" \n;"), text_.size()));
    return !text_.empty();
  }

  std::string_view word() {
    if (!more()) throw std::invalid_argument("a word is missing");
    const std::string_view word = text_.substr(0, text_.find_first_of(" \n;"));
    text_.remove_prefix(word.size());
    return word;
  }

  /// Takes the next word if it is this one.
  bool take(std::string_view expected) {
    Words ahead = *this;
    if (!ahead.more() || ahead.word() != expected) return false;
    *this = ahead;
    return true;
  }

  std::string text() {
    if (text_.starts_with(' ')) text_.remove_prefix(1);
    return std::string(std::exchange(text_, {}));
  }

  /// Takes the rest of the current command, which may have spaces in it.
  std::string path() {
    more();
    const std::string_view path = text_.substr(0, text_.find(';'));
    text_.remove_prefix(path.size());
    return std::string(path);
  }

  static Word parse(std::string_view digits, int base = 10) {
    if (digits.starts_with('-')) return -parse(digits.substr(1), base);
    if (digits.starts_with("0x")) return parse(digits.substr(2), 16);
    Word number = 0;
    const char* end = std::to_address(digits.end());
    const auto result = std::from_chars(std::to_address(digits.begin()), end, number, base);
    if (result.ec != std::errc() || result.ptr != end) {
      throw std::invalid_argument("'" + std::string(digits) + "' is not a number");
    }
    return number;
  }

  Word number() { return parse(word()); }
  cl_int code() { return from_word<cl_int>(number()); }

  int at_most(int limit) {
    const Word value = number();
    if (value > to_word(limit)) throw std::invalid_argument("a number is out of range");
    return from_word<int>(value);
  }

  Platform& platform() { return *driver().platforms.at(at_most(kMaxPlatforms - 1)); }

  cl_version version() {
    std::string_view rest = word();
    Word parts[3] = {};
    for (Word& part : parts) {
      const std::string_view digits = rest.substr(0, rest.find('.'));
      if (!rest.empty()) part = parse(digits);
      rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
    }
    return static_cast<cl_version>(CL_MAKE_VERSION(parts[0], parts[1], parts[2]));
  }

  /// Takes a word, and gives the enumerator whose value is that word's index in the list.
  template <class Enum>
  Enum one_of(std::initializer_list<std::string_view> names) {
    const std::string_view name = word();
    const auto* found = std::ranges::find(names, name);
    if (found == names.end()) throw std::invalid_argument("unknown: " + std::string(name));
    return static_cast<Enum>(found - names.begin());
  }

 private:
  std::string_view text_;
};

void set_version(Words& words) {
  Platform& platform = words.platform();
  const cl_version version = words.version();
  platform.version = static_cast<int>(100 * CL_VERSION_MAJOR(version) + CL_VERSION_MINOR(version));
  fill_dispatch_table(platform.platform, platform.version);
}

void set_extension(Words& words) {
  auto& extensions = words.platform().extensions;
  const std::string name(words.word());
  if (words.take("none")) {
    extensions.erase(name);
  } else {
    extensions[name] = words.version();
  }
}

void add_plugin(Words& words) {
  const std::string path = words.path();
  void* plugin = open_library(path);
  if (plugin == nullptr) throw std::invalid_argument("can't load " + path);
  driver().plugins.push_back(plugin);
}

void add_fault(Words& words) {
  const std::string function(words.word());
  if (function != "*" && std::ranges::count(functions(), function, &Function::name) == 0) {
    throw std::invalid_argument("there is no function " + function);
  }
  const std::int64_t countdown = words.take("always") ? -1 : from_word<int>(words.number());
  Behaviour& behaviour = driver().behaviour;
  std::erase_if(behaviour.faults, [&](const Fault& old) { return old.function == function; });
  behaviour.faults.push_back(
      {function, countdown, words.more() ? words.code() : kDefaultFailure, this_thread()});
  behaviour.fired = false;
}

Answer parse_answer(Words& words) {
  if (words.take("error")) return {words.code(), ""};
  if (words.take("text")) return {CL_SUCCESS, words.text() + '\0'};
  std::string bytes;
  if (words.take("hex")) {
    const std::string_view digits = words.more() ? words.word() : "";
    for (size_t i = 0; i < digits.size(); i += 2) {
      bytes += from_word<char>(Words::parse(digits.substr(i, 2), 16));
    }
    return {CL_SUCCESS, bytes};
  }
  const size_t width = size_t{4} << words.one_of<int>({"u32", "u64"});
  while (words.more()) {
    const Word number = words.number();
    bytes.append(reinterpret_cast<const char*>(&number), width);
  }
  return {CL_SUCCESS, bytes};
}

void set_answer(Words& words) {
  const Word query = words.number();
  if (words.take("default")) {
    driver().behaviour.answers.erase(query);
  } else {
    driver().behaviour.answers[query] = parse_answer(words);
  }
}

void report_context_error(const std::string& message) {
  for (const Object* object : referenced_objects()) {
    const auto* context = dynamic_cast<const Context*>(object);
    if (context == nullptr || !context->report_error) continue;
    after_unlocking([kept = context->self, context, message] { context->report_error(message); });
  }
}

void note(const std::string& text) {
  driver().records.count(text.substr(0, text.find_first_of(" (")));
  driver().records.add_to_trace(text);
}

void reset() {
  driver().behaviour = {};
  driver().records = {};
  driver().problems.clear();
}

/// A line for each object of the kind, or of any kind if it is empty.
std::string leaks(std::string_view kind) {
  std::string lines;
  const auto add = [&](std::string_view own_kind, const std::string& line, size_t count) {
    for (size_t i = 0; i < count && (kind.empty() || kind == own_kind); ++i) lines += line + "\n";
  };
  for (const Object* object : referenced_objects()) {
    add(name_of(object->handle->kind),
        name_of(*object->handle) + " has " + std::to_string(object->references), 1);
  }
  add("svm", "svm", svm_allocations());
  add("mapping", "mapping", driver().mappings);
  return lines;
}

std::string count_live(Words& words) {
  if (!words.more()) return std::to_string(std::ranges::count(leaks(""), '\n'));
  Words check = words;
  check.one_of<int>({"context", "queue", "mem", "sampler", "program", "kernel", "event", "device",
                     "svm", "mapping", "extension"});
  return std::to_string(std::ranges::count(leaks(words.word()), '\n'));
}

cl_uint references(Word address) {
  const Handle* handle = find_handle(from_word<const void*>(address));
  if (handle == nullptr) throw std::invalid_argument("that was never a handle");
  return handle->object != nullptr ? handle->object->references : 0;
}

struct Setting {
  std::string_view name;
  void (*apply)(Words&);
};

constexpr Setting kSettings[] = {
    {"platforms", [](Words& w) { driver().platform_count = w.at_most(kMaxPlatforms); }},
    {"devices",
     [](Words& w) {
       Platform& platform = w.platform();
       platform.device_count = w.at_most(kMaxDevices);
     }},
    {"version", set_version},
    {"extension", set_extension},
    {"discrete", [](Words&) { driver().discrete = true; }},
    {"noop", [](Words&) { do_nothing = true; }},
    {"plugin", add_plugin},
    {"run",
     [](Words& w) { driver().behaviour.run = w.one_of<Run>({"at-once", "on-flush", "on-wait"}); }},
    {"hold", [](Words&) { driver().behaviour.held = true; }},
    {"resume", [](Words&) { driver().behaviour.held = false; }},
    {"callbacks",
     [](Words& w) {
       driver().behaviour.callbacks =
           w.one_of<Callbacks>({"early", "late", "never", "wrong-status"});
     }},
    {"arg-info",
     [](Words& w) {
       driver().behaviour.arg_info = w.one_of<ArgInfo>({"option", "always", "never"});
     }},
    {"memory-limit", [](Words& w) { driver().behaviour.memory_limit = w.number(); }},
    {"reuse-handles", [](Words&) { driver().behaviour.reuse_handles = true; }},
    {"copy-writes-early", [](Words&) { driver().behaviour.copies_writes_early = true; }},
    {"fail", add_fault},
    {"fail-command", [](Words& w) { driver().behaviour.next_command_status = w.code(); }},
    {"reply", set_answer},
    {"context-error", [](Words& w) { report_context_error(w.text()); }},
    {"reset", [](Words&) { reset(); }},
    {"record", [](Words&) { driver().records = {.tracing_thread = this_thread()}; }},
    {"note", [](Words& w) { note(w.text()); }},
};

std::string report(std::string_view name, Words& words) {
  Driver& state = driver();
  if (name == "trace") {
    return number_objects(words.take("all") ? state.records.whole_trace : state.records.own_trace);
  }
  if (name == "count") return std::to_string(state.records.counts[std::string(words.word())]);
  if (name == "fired") return state.behaviour.fired ? "1" : "0";
  if (name == "live") return count_live(words);
  if (name == "leaks") return leaks("");
  if (name == "references") return std::to_string(references(words.number()));
  if (name == "problems") return state.problems;
  if (name == "pending") return std::to_string(pending_commands());
  if (name == "allocated") return std::to_string(state.allocated);
  if (name == "arguments") return state.last_arguments;
  throw std::invalid_argument("unknown command " + std::string(name));
}

}  // namespace

std::string run_commands(std::string_view commands) try {
  std::string reply;
  for (Words words(commands); words.next_command();) {
    const std::string_view name = words.word();
    const auto* setting = std::ranges::find(kSettings, name, &Setting::name);
    if (setting != std::end(kSettings)) {
      setting->apply(words);
      run_ready_commands();
    } else {
      reply += report(name, words);
    }
    if (words.more()) throw std::invalid_argument("too many words after " + std::string(name));
  }
  return reply;
} catch (const std::invalid_argument& error) {
  return "error: " + std::string(error.what()) + ", in '" + std::string(commands) + "'";
}

}  // namespace fake

const char* fake_opencl_control(const char* command) {
#if defined(__MINGW32__)
  // MinGW frees a thread's variables before it runs their destructors.
  thread_local std::string& reply = *new std::string;
#else
  thread_local std::string reply;
#endif
  std::string text;
  {
    const fake::Lock lock;
    text = fake::run_commands(command);
  }
  // The reply is stored after unlocking, since a callback may then give commands of its own.
  reply = std::move(text);
  return reply.c_str();
}
