// What a function of another library gives back, through pointers and as its result.
#pragma once

#include "library/arguments.hpp"
#include "library/handle.hpp"

namespace clframe::library {

class Outputs {
 public:
  Outputs(Call& call, const Function& function, const Arguments& arguments)
      : call_(call), function_(function), arguments_(arguments) {}

  /// Gives zeroed room for an output. Call it before the function, also for its result.
  void* reserve(const Parameter& parameter);
  /// Throws if the function gave a status that is a failure.
  void check_status() const;
  /// Whether there is any output other than a status.
  [[nodiscard]] bool has_values() const;
  /// The outputs as words, in the order in which they were reserved.
  std::vector<std::uint64_t> words();

 private:
  struct Output {
    const Parameter* parameter;
    std::uint64_t count;
    std::vector<std::uint64_t> room;
    std::shared_ptr<HandleState> handle;
  };

  void add_words(const Output& output, std::vector<std::uint64_t>& words);
  [[nodiscard]] Object* context() const;

  Call& call_;
  const Function& function_;
  const Arguments& arguments_;
  std::vector<Output> all_;
};

}  // namespace clframe::library
