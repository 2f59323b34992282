#include "calls.hpp"

#if defined(__MINGW32__)
#include <pthread.h>
#endif

#include <algorithm>
#include <cstring>
#include <memory>

namespace test {
namespace {

struct Encoded {
  explicit Encoded(const std::vector<Value>& values) {
    for (const Value& value : values) {
      types.push_back(value.type);
      bits.push_back(value.bits);
    }
  }

  std::vector<uint32_t> types;
  Words bits;
};

}  // namespace

clf_frame* frame() {
  thread_local const auto own = [] {
    clf_frame* made = nullptr;
    if (clf_frame_acquire(&made) != CLF_SUCCESS) throw std::bad_alloc();
#if defined(__MINGW32__)
    // MinGW frees a thread's variables before it runs their destructors.
    static const pthread_key_t key = [] {
      pthread_key_t made_key{};
      pthread_key_create(&made_key,
                         [](void* each) { clf_frame_release(static_cast<clf_frame*>(each)); });
      return made_key;
    }();
    pthread_setspecific(key, made);
    return made;
#else
    return std::unique_ptr<clf_frame, decltype(&clf_frame_release)>(made, clf_frame_release);
#endif
  }();
  return &*own;
}

Error Error::of(int32_t status) {
  if (status == CLF_SUCCESS) return {};
  const clf_error* error = frame()->error;
  if (error == nullptr || error->code != status) {
    throw std::logic_error("the frame has no error for status " + std::to_string(status));
  }
  return {error->code,
          error->command_status,
          to_string(error->name),
          to_string(error->call),
          to_string(error->message),
          to_string(error->log)};
}

void check(int32_t status) {
  if (status != CLF_SUCCESS) throw Failed(Error::of(status));
}

Slots spread(Arguments arguments, std::size_t arity, void* result) {
  Slots slots{};
  std::size_t count = 0;
  for (const Argument& argument : arguments) {
    for (std::size_t i = 0; i < argument.count; ++i) slots.at(count++) = argument.words.at(i);
  }
  if (count > arity) throw std::logic_error("too many arguments");
  if (count < arity) slots.at(arity - 1) = std::bit_cast<Word>(result);
  return slots;
}

int32_t Launch::status(clf_event* event) const {
  const Encoded encoded(values);
  clf_launch head{.kernel = kernel,
                  .queue = queue,
                  .shape = static_cast<uint32_t>(global_size.size()),
                  .argument_count = static_cast<uint32_t>(values.size()),
                  .argument_types = encoded.types.data(),
                  .wait_for = wait_for.data(),
                  .wait_for_count = wait_for.size()};
  std::copy_n(global_size.begin(), std::min<size_t>(global_size.size(), 3), head.global_size);
  std::ranges::copy(local_size, head.local_size);
  std::ranges::copy(offset, head.offset);
  if (!local_size.empty()) head.shape |= CLF_LAUNCH_LOCAL_SIZE;
  if (!offset.empty()) head.shape |= CLF_LAUNCH_OFFSET;
  if (rounds_up) head.shape |= CLF_LAUNCH_ROUND_UP;
  if (!wait_for.empty()) head.shape |= CLF_LAUNCH_WAIT;

  // The record is put at an odd address, to test that it needs no alignment.
  std::string record = "?";
  record.append(reinterpret_cast<const char*>(&head), sizeof head);
  for (const Word& bits : encoded.bits) {
    record.append(reinterpret_cast<const char*>(&bits), sizeof bits);
  }
  const auto* launch = reinterpret_cast<const clf_launch*>(record.data() + 1);
  return event != nullptr ? clf_kernel_launch_async(frame(), launch, event)
                          : clf_kernel_launch(frame(), launch);
}

Id Launch::start() const {
  clf_event event = 0;
  check(status(&event));
  return Id(event);
}

Error Launch::attempt() const {
  const FrameScope scope;
  return Error::of(status());
}

void set_arguments(clf_kernel kernel, const std::vector<Value>& values) {
  const Encoded encoded(values);
  run(clf_kernel_set_arguments, kernel, 0, encoded.types.data(), encoded.bits);
}

}  // namespace test
