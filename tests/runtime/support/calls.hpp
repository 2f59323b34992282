// Short ways to call the flat ABI.
//
// Each takes the function and its arguments, without the frame. A string or a vector stands for a
// pointer and a count, and `bytes` for a pointer and a size. Arguments left off the end are zero.
#pragma once

#include <clframe/clframe.h>

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace test {

using Word = std::uint64_t;
using Words = std::vector<Word>;
constexpr Word kWhole = CLF_WHOLE;

/// This thread's frame.
clf_frame* frame();

/// Frees what the thread's frame has gained, at the end of a scope.
class FrameScope {
 public:
  FrameScope() = default;
  FrameScope(const FrameScope&) = delete;
  ~FrameScope() { clf_frame_rewind(frame(), cursor_); }

 private:
  Word cursor_ = frame()->cursor;
};

inline std::string to_string(clf_text text) {
  return text.count == 0 ? "" : std::string(static_cast<const char*>(text.data), text.count);
}

/// A copy of the frame's error. Its code is 0 after a success.
struct Error {
  static Error of(int32_t status);

  int32_t code = 0;
  int32_t command_status = 0;
  std::string name, call, message, log;
};

struct Failed : std::runtime_error {
  explicit Failed(const Error& error) : std::runtime_error(error.message), code(error.code) {}
  int32_t code;
};

/// Owns an id.
class Id {
 public:
  Id() = default;
  explicit Id(clf_id id) : id_(id) {}
  Id(Id&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
  Id& operator=(Id other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Id() { close(); }

  /// Closes the id but keeps its number, so that a test can pass a closed id.
  void close() const { clf_object_close(id_); }
  operator clf_id() const { return id_; }

 private:
  clf_id id_ = 0;
};

/// One or two arguments of a flat function.
struct Argument {
  Argument(Word word) : words{word, 0}, count(1) {}
  Argument(const Id& id) : Argument(Word{id}) {}
  template <class T>
  Argument(T* pointer) : Argument(std::bit_cast<Word>(pointer)) {}
  Argument(const void* data, Word size) : words{std::bit_cast<Word>(data), size}, count(2) {}
  Argument(const char* text) : Argument(text, std::string_view(text).size()) {}
  Argument(const std::string& text) : Argument(text.data(), text.size()) {}
  template <class T>
  Argument(const std::vector<T>& list) : Argument(list.data(), list.size()) {}

  std::array<Word, 2> words;
  std::size_t count;
};

/// An empty list or text.
inline const Argument kNone{nullptr, 0};

template <class T>
Argument bytes(const std::vector<T>& list) {
  return {list.data(), list.size() * sizeof(T)};
}

template <class... Parameters>
using Function = int32_t (*)(clf_frame*, Parameters...);
using Arguments = std::initializer_list<Argument>;
using Slots = std::array<Word, 24>;

/// If the function has a result that the arguments leave out, it is given `result`.
Slots spread(Arguments arguments, std::size_t arity, void* result);

template <class T>
T from_word(Word word) {
  if constexpr (std::is_pointer_v<T>) {
    return std::bit_cast<T>(word);
  } else {
    return static_cast<T>(word);
  }
}

template <class... Parameters>
using Last = typename decltype((std::type_identity<Parameters>{}, ...))::type;

template <class... Parameters>
int32_t invoke(Function<Parameters...> function, Arguments arguments, void* result) {
  const Slots slots = spread(arguments, sizeof...(Parameters),
                             std::is_pointer_v<Last<Parameters...>> ? result : nullptr);
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) {
    return function(frame(), from_word<Parameters>(slots[Index])...);
  }(std::index_sequence_for<Parameters...>{});
}

/// Throws Failed unless the status is 0.
void check(int32_t status);

template <class F, class... A>
void run(F function, const A&... arguments) {
  check(invoke(function, {Argument(arguments)...}, nullptr));
}

/// Makes a call that should fail, and gives its error.
template <class F, class... A>
Error attempt(F function, const A&... arguments) {
  const FrameScope scope;
  std::array<Word, 16> unused{};
  return Error::of(invoke(function, {Argument(arguments)...}, &unused));
}

template <class... Parameters, class... A>
auto get(Function<Parameters...> function, const A&... arguments) {
  std::remove_pointer_t<Last<Parameters...>> result{};
  check(invoke(function, {Argument(arguments)...}, &result));
  return result;
}

template <class F, class... A>
Id make(F function, const A&... arguments) {
  return Id(get(function, arguments...));
}

template <class F, class... A>
std::string get_text(F function, const A&... arguments) {
  const FrameScope scope;
  return to_string(get(function, arguments...));
}

template <class T = Word, class F, class... A>
std::vector<T> get_list(F function, const A&... arguments) {
  const clf_list list = get(function, arguments...);
  return {static_cast<const T*>(list.data), static_cast<const T*>(list.data) + list.count};
}

template <class F, class... A>
std::vector<std::string> get_texts(F function, const A&... arguments) {
  std::vector<std::string> texts;
  for (const clf_text text : get_list<clf_text>(function, arguments...)) {
    texts.push_back(to_string(text));
  }
  return texts;
}

template <class F, class... A>
std::vector<Id> make_all(F function, const A&... arguments) {
  std::vector<Id> ids;
  for (const clf_id id : get_list(function, arguments...)) ids.emplace_back(id);
  return ids;
}

/// An argument of a kernel.
struct Value {
  Value(uint32_t type, Word bits) : type(type), bits(bits) {}
  Value(const Id& object) : Value(CLF_ARG_OBJECT, object) {}
  Value(int number) : Value(CLF_ARG_INTEGER, static_cast<Word>(number)) {}
  Value(int64_t number) : Value(CLF_ARG_INTEGER, static_cast<Word>(number)) {}
  Value(double number) : Value(CLF_ARG_REAL, std::bit_cast<Word>(number)) {}
  Value(float number) : Value(CLF_ARG_FLOAT, std::bit_cast<uint32_t>(number)) {}
  /// A vector or a struct.
  Value(uint32_t code, uint32_t count, const void* data)
      : Value(code | count << CLF_ARG_COUNT_SHIFT, std::bit_cast<Word>(data)) {}

  uint32_t type;
  Word bits;
};

struct Launch {
  clf_kernel kernel;
  clf_command_queue queue;
  Words global_size;
  std::vector<Value> values;
  Words wait_for;
  Words local_size;
  Words offset;
  bool rounds_up = false;

  /// Launches the kernel, and gives the status. It makes an event unless `event` is null.
  int32_t status(clf_event* event = nullptr) const;
  void run() const { check(status()); }
  [[nodiscard]] Id start() const;
  [[nodiscard]] Error attempt() const;
};

void set_arguments(clf_kernel kernel, const std::vector<Value>& values);

}  // namespace test
