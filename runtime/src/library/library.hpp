// Another C library: opening it, finding its functions, its statuses, and the end of its use.
#pragma once

#include <atomic>

#include "library/description.hpp"

namespace clframe::library {

/// A library stays open until the process ends.
class Library {
 public:
  /// Opens the library, and calls its set-up function.
  explicit Library(std::string_view text);

  /// Throws if the library has no such function.
  [[nodiscard]] void* symbol(const std::string& name) const;
  /// Throws unless the status that the function gave means success.
  void check(std::int32_t status, const char* function) const;
  /// Calls the library's teardown function, unless it is in use. No later use is allowed.
  void tear_down();

  /// Keeps the library from being torn down. Throws if that has happened.
  class Use {
   public:
    explicit Use(Library& library);
    ~Use() { --library_.users_; }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;

   private:
    Library& library_;
  };

  const LibraryDescription description;

 private:
  void open();
  void require_same_loader() const;

  std::string file_;
  void* handle_ = nullptr;
  /// The number of calls that are under way, or -1 after the teardown.
  std::atomic<int> users_{0};
};

struct Function {
  Function(Library& library, std::string_view text)
      : library(library), description(text), address(library.symbol(description.symbol)) {}

  Library& library;
  const FunctionDescription description;
  void* const address;
  std::atomic<bool> was_called{false};
};

/// Gives the function's number, which is the same for the same two texts.
std::uint64_t find_function(std::string_view library, std::string_view function);
Function& function_at(std::uint64_t number);

}  // namespace clframe::library
