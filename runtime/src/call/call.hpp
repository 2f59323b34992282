// One flat call: it checks and converts the arguments, pins their objects, and owns the results
// until the call has succeeded.
#pragma once

#include <array>
#include <cstring>
#include <initializer_list>
#include <limits>
#include <span>
#include <vector>

#include "base/frame.hpp"
#include "base/process.hpp"
#include "driver/platform.hpp"
#include "object/object.hpp"
#include "os/signals.hpp"
#include "queue/gate.hpp"

namespace clframe {

class Lendable;
class QueueState;

/// An origin or a region. All four elements are always there, as mipmaps may read the last.
struct Sizes {
  std::array<std::size_t, 4> values{};
  bool is_given = true;

  [[nodiscard]] const std::size_t* data() const { return is_given ? values.data() : nullptr; }
  std::size_t operator[](std::size_t i) const { return values.at(i); }
};

/// Host or SVM memory, with its length.
struct Memory {
  void* data = nullptr;
  std::uint64_t size = 0;
  Object* owner = nullptr;  ///< Of SVM memory.

  /// Throws unless it has that many bytes.
  void require(std::uint64_t needed) const;
};

/// The length of one of the arrays that share a count.
struct Run {
  std::uint64_t count;
  const char* name;
  bool is_optional;
};

class Call {
 public:
  explicit Call(clf_frame& frame);
  ~Call();
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // Objects. The first is the call's anchor, and the others must be of its platform and context.
  Object& object(clf_id id, Kind kind, const char* name);
  Object& pin(Ref object);
  [[nodiscard]] Object& anchor() const { return *anchor_; }
  [[nodiscard]] Platform& platform() const { return *anchor_->platform; }
  /// Their native handles. Like every array here, null if it is empty.
  void* objects(const clf_id* ids, std::uint64_t count, Kind kind, const char* name);
  /// Also refuses events that have failed, since waiting for one hangs some drivers.
  cl_event* wait_list(const clf_id* ids, std::uint64_t count);
  [[nodiscard]] const std::vector<Ref>& awaited_events() const { return awaited_; }
  /// Replaces the id at an offset in a struct with its native handle.
  void resolve_field(void* record, std::size_t offset, Kind kind, const char* name);

  // Values.
  static void require_result(const void* result) { clframe::require_result(result); }
  static void require_some(std::uint64_t count, const char* name);
  static void* values(const void* data, std::uint64_t count, const char* name);
  static Sizes sizes(const std::uint64_t* data, std::uint64_t count, std::uint64_t length,
                     std::uint64_t fill, const char* name);
  /// With a NUL after it.
  const char* text(const char* data, std::uint64_t size, const char* name);
  /// A copy, padded with zeros, of bytes whose size the driver knows by itself.
  void* exact_bytes(const void* data, std::uint64_t size, std::uint64_t needed, const char* name);
  template <class Count>
  static Count count(std::initializer_list<Run> runs, std::uint64_t scale = 1) {
    return static_cast<Count>(common_count(runs, scale, std::numeric_limits<Count>::max()));
  }
  template <class Record>
  static Record record(const void* flat, const char* name) {
    Record copy;
    std::memcpy(&copy, values(flat, 1, name), sizeof copy);
    return copy;
  }
  /// Zeroed, in the frame.
  template <class T>
  std::span<T> allocate(std::uint64_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
    return {static_cast<T*>(allocate_zeroed(checked_product(count, sizeof(T)))), count};
  }

  // Host memory.
  /// If the runtime owns the memory, it is kept for the call.
  Memory host(const void* data, std::uint64_t size, const char* name);
  /// The command or the memory object that this call makes goes on using its host memory.
  void lend(clf_token token);
  /// The driver has the lent memory, so a failure of the call must wait until it is done with it.
  void has_lent() { is_loan_unreported_ = true; }
  [[nodiscard]] bool is_host_pinned() const;
  /// The object that this call makes may call back for as long as it lives.
  void subscribe(clf_token token) { subscription_ = token; }

  // The driver.
  template <Fn F>
  auto driver() {
    return reinterpret_cast<typename Prototype<F>::Pointer>(driver(F));
  }
  void* driver(Fn function);
  /// The one that `driver` gave last.
  [[nodiscard]] Fn function() const { return function_; }
  void check(cl_int status) const { clframe::check(status, function_); }
  template <class Count, class Element, class Fetch>
  std::span<Element> fill(const Fetch& fetch) {
    Count found = 0;
    check(fetch(0, nullptr, &found));
    const std::span<Element> all = allocate<Element>(found);
    if (found != 0) check(fetch(found, all.data(), nullptr));
    return all;
  }
  /// The command reads the memory, or also writes it. Throws if that clashes with a mapping.
  void uses(const Object& memory, bool writes, std::string_view name = "the memory");
  /// The command maps its memory, which other mappings may have too.
  void maps() { is_map_ = true; }
  [[nodiscard]] bool has_mappings() const;
  /// Checks and orders what must come before the command. `event_out` does this too.
  void prepare_command();
  /// What a command takes for its event. Null if neither the user nor the runtime needs one.
  cl_event* event_out(bool is_wanted);
  /// The driver has taken the command. Gives its event's id, if one was wanted.
  clf_id enqueued();
  /// As above, for an event that only the runtime needs.
  Ref enqueued_quietly();
  /// The command's name in the trace, in place of its function's. It must outlive the call.
  void label(std::string_view name) { label_ = name; }

  // Results. Each id is closed again if the call fails later.
  clf_id give(const Ref& object);
  /// Takes over the reference that a driver's new object comes with.
  clf_id adopt(Kind kind, void* native);
  template <class Handle>
  clf_list adopt_all(Kind kind, std::span<Handle> natives) {
    return adopt_handles(kind, reinterpret_cast<char*>(natives.data()), natives.size());
  }
  /// Memory of `allocate` that outlives the call.
  template <class T>
  clf_list list(std::span<T> items) {
    keeps_frame_ = true;
    return {static_cast<const void*>(items.data()), items.size()};
  }
  clf_text text_result(std::string_view text);
  /// The object keeps all the others of this call alive.
  void keep_arguments_in(clf_id keeper);
  /// Tells a language with a collector when much memory has been taken.
  void advise();

  void succeed();

 private:
  static std::uint64_t common_count(std::initializer_list<Run> runs, std::uint64_t scale,
                                    std::uint64_t most);
  [[nodiscard]] QueueState* queue() const;
  [[nodiscard]] Gates gates() const;
  void* allocate_zeroed(std::uint64_t size);
  clf_list adopt_handles(Kind kind, char* natives, std::uint64_t count);

  clf_frame* frame_;
  std::uint64_t cursor_;
  std::int64_t started_ = 0;
  bool keeps_frame_ = false;
  Fn function_ = Fn::None;
  Object* anchor_ = nullptr;
  std::vector<Ref> pinned_;
  std::vector<clf_id> given_;
  std::shared_ptr<Lendable> host_owner_;
  bool is_lending_ = false;
  bool is_loan_unreported_ = false;
  clf_token lent_token_ = 0;
  clf_token subscription_ = 0;
  cl_event event_ = nullptr;
  bool is_event_wanted_ = false;
  bool has_host_memory_ = false;
  bool is_map_ = false;
  bool is_prepared_ = false;
  std::vector<Ref> awaited_;
  Gates gates_;
  std::optional<os::SignalGuard> signals_;
  std::string_view label_;
};

std::int32_t run_operation(clf_frame* frame, const char* name, void (*body)(const void*, Call&),
                           const void* closure) noexcept;

/// Runs the body of a flat function. If the device was full and a pool could give memory back, the
/// body runs once more.
template <class Body>
std::int32_t operation(clf_frame* frame, const char* name, const Body& body) noexcept {
  return run_operation(
      frame, name,
      [](const void* closure, Call& call) { (*static_cast<const Body*>(closure))(call); }, &body);
}

/// A flat function that only tells what the runtime knows of its receiver.
template <class Result, class Read>
std::int32_t read_property(clf_frame* frame, const char* name, clf_id id, Kind kind, Result* result,
                           const Read& read) noexcept {
  return guarded(frame, name, [&] {
    require_result(result);
    *result = read(*require_object(id, kind, "the receiver"));
  });
}

}  // namespace clframe
