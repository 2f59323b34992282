#include "library/library.hpp"

#include <clframe/libraries.h>

#include <algorithm>
#include <cctype>
#include <deque>
#include <mutex>

#include "base/named_failure.hpp"
#include "base/process.hpp"
#include "call/lifecycle.hpp"
#include "driver/loader.hpp"
#include "os/foreign_call.hpp"
#include "os/os.hpp"

namespace clframe::library {
namespace {

struct Registry {
  std::mutex mutex;
  std::map<std::string, Library, std::less<>> libraries;
  std::map<std::pair<const Library*, std::string>, std::uint64_t> numbers;
  std::deque<Function> functions;
};

void tear_all_down() {
  auto& registry = immortal<Registry>();
  const std::unique_lock lock(registry.mutex, std::try_to_lock);
  if (!lock) return;
  for (auto& [text, library] : registry.libraries) library.tear_down();
}

/// The variable that gives the library's path, such as CLFRAME_LIBRARY_CLBLAST.
std::string variable_for(std::string_view name) {
  std::string variable = "CLFRAME_LIBRARY_";
  for (const char each : name) {
    const auto letter = static_cast<unsigned char>(each);
    variable += std::isalnum(letter) != 0 ? static_cast<char>(std::toupper(letter)) : '_';
  }
  return variable;
}

/// Whether it is one of the codes of OpenCL's core. Libraries reuse the numbers of extensions.
bool is_opencl_error(std::int32_t status) {
  constexpr std::int32_t kFirstOfExtensions = -1000;
  return status < 0 && status > kFirstOfExtensions && error_name(status).starts_with("CL_");
}

}  // namespace

Library::Library(std::string_view text) : description(text) {
  if (!os::ForeignCall::is_supported())
    fail(CLF_UNSUPPORTED, "clframe can call other libraries only on x86-64 and AArch64");
  // With our loader open first, the system gives it to a library that asks for one of that name.
  lifecycle::start();
  loader::require(Fn::clGetPlatformIDs);
  open();
  require_same_loader();
  if (!description.setup.empty()) {
    const std::uint64_t status = os::ForeignCall().call(symbol(description.setup));
    // The error outlives this library's description, so it can't point into that.
    if (description.checks_setup) check(static_cast<std::int32_t>(status), "the set-up");
  }
  if (!description.teardown.empty()) lifecycle::at_shut_down(tear_all_down);
  process::exit_before_drivers();
}

void Library::open() {
  const std::string variable = variable_for(description.name);
  const std::string chosen = os::environment(variable.c_str());
  std::string tried;
  for (const std::string& file : chosen.empty() ? description.files : std::vector{chosen}) {
    std::string reason;
    handle_ = os::open_library(file, reason);
    file_ = file;
    if (handle_ != nullptr) return;
    // The other names are mostly those of other systems, so their reasons would only distract.
    tried += tried.empty() ? text_of(file, " (", reason, ")") : ", " + file;
  }
  if (!chosen.empty()) {
    fail(CLF_NO_LIBRARY, description.name, " could not be opened. Tried ", tried, ", which ",
         variable, " names");
  }
  fail(CLF_NO_LIBRARY, description.name, " could not be opened. Tried ", tried, ". ",
       description.advice, description.advice.empty() ? "" : " ",
       "If it is installed elsewhere, give its path in ", variable);
}

void Library::require_same_loader() const {
  // The search covers the libraries that this one links, except on Windows.
  const void* theirs = os::find_symbol(handle_, info_of(Fn::clGetPlatformIDs).name);
  if (theirs == nullptr || theirs == loader::find(Fn::clGetPlatformIDs)) return;
  fail(CLF_LIBRARY_MISMATCH, file_, " links another OpenCL loader than the one that clframe uses, ",
       "so the two can't share objects. Set CLFRAME_OPENCL to the loader that it links");
}

void* Library::symbol(const std::string& name) const {
  void* address = os::find_symbol(handle_, name.c_str());
  if (address != nullptr) return address;
  fail(CLF_UNSUPPORTED, file_, " has no function ", name, ". Install the version of ",
       description.name, " whose header the module was generated from");
}

void Library::check(std::int32_t status, const char* function) const {
  if (status == description.success) return;
  const auto found = description.statuses.find(status);
  const bool is_known = found != description.statuses.end();
  Failure failure{CLF_LIBRARY_FAILED, text_of(description.name, " gave the status ", status),
                  function};
  if (is_known && !found->second.meaning.empty()) failure.detail += ": " + found->second.meaning;
  if (description.shares_opencl_codes && is_opencl_error(status)) {
    failure.code = status;
  } else if (is_known) {
    throw NamedFailure{std::move(failure), found->second.name};  // NOLINT(*-exception-baseclass)
  }
  raise(std::move(failure));
}

void Library::tear_down() {
  int idle = 0;
  if (description.teardown.empty() || !users_.compare_exchange_strong(idle, -1)) return;
  static_cast<void>(os::ForeignCall().call(symbol(description.teardown)));
}

Library::Use::Use(Library& library) : library_(library) {
  int users = library.users_;
  while (users >= 0 && !library.users_.compare_exchange_weak(users, users + 1)) {
  }
  if (users < 0)
    fail(CLF_EXITING, "the process is exiting, and ", library.description.name, " is shut down");
}

std::uint64_t find_function(std::string_view library, std::string_view function) {
  auto& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  Library& opened = registry.libraries.try_emplace(std::string(library), library).first->second;
  std::uint64_t& number = registry.numbers[{&opened, std::string(function)}];
  if (number == 0) {
    registry.functions.emplace_back(opened, function);
    number = registry.functions.size();
  }
  return number;
}

Function& function_at(std::uint64_t number) {
  auto& registry = immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  if (number == 0 || number > registry.functions.size())
    fail(CLF_INVALID_ARGUMENT, "clf_library_find has given no function ", number);
  return registry.functions[number - 1];
}

}  // namespace clframe::library
