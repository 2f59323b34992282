#include "base/frame.hpp"

#include <algorithm>
#include <mutex>
#include <new>
#include <vector>

#include "base/named_failure.hpp"
#include "base/process.hpp"

namespace clframe {
namespace {

constexpr std::uint64_t kFirstChunk = std::uint64_t{16} << 10;
// An emptied chunk up to this size is kept for reuse. A larger one is freed at once.
constexpr std::uint64_t kLargestSpare = std::uint64_t{256} << 10;
constexpr std::uint64_t kLargestAllocation = std::uint64_t{1} << 62;
constexpr std::size_t kMostPooledStacks = 256;

/// The header of one block of a stack. It lies before the block's bytes, so the end of one block is
/// never the start of another, and a cursor belongs to only one.
struct alignas(16) Chunk {
  Chunk* previous;
  std::uint64_t size;
  std::uint64_t left_at;  ///< The cursor when the stack went on to the next chunk.

  [[nodiscard]] std::uint64_t begin() const { return reinterpret_cast<std::uint64_t>(this + 1); }
  [[nodiscard]] std::uint64_t end() const { return begin() + size; }
};

struct Mark {
  std::uint64_t serial;
  std::uint64_t cursor;
};

/// Aligned so that the stacks of two threads never share a cache line.
class alignas(64) Stack : public clf_frame {
 public:
  Stack() : clf_frame{} { push(kFirstChunk); }
  ~Stack() {
    while (top_ != nullptr) pop();
    ::operator delete(spare_);
  }
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;

  void* allocate(std::uint64_t size, std::uint64_t alignment) {
    if (size > kLargestAllocation || alignment > kLargestAllocation) {
      fail(CL_OUT_OF_HOST_MEMORY, "a frame can't hold ", size, " bytes aligned to ", alignment);
    }
    const auto aligned = [&] { return (cursor + alignment - 1) & ~(alignment - 1); };
    if (aligned() + size > limit)
      push(std::max(size + alignment, std::min(top_->size * 2, kLargestSpare)));
    const std::uint64_t start = aligned();
    cursor = start + size;
    return reinterpret_cast<void*>(start);
  }

  bool rewind(std::uint64_t to) {
    const Chunk* chunk = top_;
    while (chunk != nullptr &&
           (to < chunk->begin() || to > (chunk == top_ ? cursor : chunk->left_at))) {
      chunk = chunk->previous;
    }
    if (chunk == nullptr) return false;
    while (top_ != chunk) pop();
    cursor = to;
    limit = top_->end();
    return true;
  }

  std::uint64_t open() {
    marks_.push_back({++serial_, cursor});
    return serial_;
  }

  void close(std::uint64_t serial) {
    if (marks_.empty() || marks_.back().serial != serial) {
      const bool is_open = std::ranges::find(marks_, serial, &Mark::serial) != marks_.end();
      fail(CLF_FRAME_ORDER, is_open ? "a frame inside this one is still open: close that first"
                                    : "this frame is not open");
    }
    rewind(marks_.back().cursor);
    marks_.pop_back();
    error = nullptr;
  }

  void reset() {
    while (top_->previous != nullptr) pop();
    marks_.clear();
    static_cast<clf_frame&>(*this) = {top_->begin(), top_->end(), nullptr, 0};
  }

 private:
  void push(std::uint64_t size) {
    Chunk* chunk = nullptr;
    if (spare_ != nullptr && spare_->size >= size) {
      std::swap(chunk, spare_);
    } else if (void* memory = ::operator new(sizeof(Chunk) + size, std::nothrow)) {
      chunk = new (memory) Chunk{nullptr, size, 0};
    } else {
      fail(CL_OUT_OF_HOST_MEMORY, "a frame could not grow by ", size, " bytes");
    }
    if (top_ != nullptr) top_->left_at = cursor;
    chunk->previous = top_;
    top_ = chunk;
    cursor = chunk->begin();
    limit = chunk->end();
  }

  void pop() {
    Chunk* chunk = top_;
    top_ = chunk->previous;
    const bool is_kept =
        chunk->size <= kLargestSpare && (spare_ == nullptr || chunk->size > spare_->size);
    if (is_kept) std::swap(chunk, spare_);
    ::operator delete(chunk);
  }

  Chunk* top_ = nullptr;
  Chunk* spare_ = nullptr;
  std::vector<Mark> marks_;
  std::uint64_t serial_ = 0;
};

Stack& stack_of(clf_frame& frame) { return static_cast<Stack&>(frame); }

struct StackPool {
  StackPool() { stacks.reserve(kMostPooledStacks); }
  std::mutex mutex;
  std::vector<Stack*> stacks;
};

const clf_error* place_error(clf_frame& frame, const Failure& failure, const char* operation,
                             const std::string& own_name = {}) {
  const std::string name = own_name.empty() ? error_name(failure.code) : own_name;
  const char* call = failure.call != nullptr ? failure.call : operation;
  std::string message = text_of(failure.detail, " (", name, " in ", call, ")");
  if (!failure.log.empty()) message += "\n" + failure.log;
  return new (allocate_in(frame, sizeof(clf_error), alignof(clf_error)))
      clf_error{failure.code,         failure.command_status,  copy_in(frame, name),
                copy_in(frame, call), copy_in(frame, message), copy_in(frame, failure.log)};
}

constexpr clf_text literal(std::string_view text) { return {text.data(), text.size()}; }

}  // namespace

void* allocate_in(clf_frame& frame, std::uint64_t size, std::uint64_t alignment) {
  return stack_of(frame).allocate(size, alignment);
}

clf_text copy_in(clf_frame& frame, std::string_view text) {
  auto* copy = static_cast<char*>(allocate_in(frame, checked_sum(text.size(), 1), 1));
  std::ranges::copy(text, copy);
  copy[text.size()] = '\0';
  return {copy, text.size()};
}

bool rewind_to(clf_frame& frame, std::uint64_t cursor) noexcept {
  return stack_of(frame).rewind(cursor);
}

std::int32_t report_exception(clf_frame& frame, const char* operation) noexcept {
  static constexpr clf_error kNoMemory{CL_OUT_OF_HOST_MEMORY,
                                       0,
                                       literal("CL_OUT_OF_HOST_MEMORY"),
                                       literal("clframe"),
                                       literal("the host is out of memory (CL_OUT_OF_HOST_MEMORY)"),
                                       literal("")};
  try {
    try {
      throw;
    } catch (const NamedFailure& failure) {
      frame.error = place_error(frame, failure, operation, failure.name);
    } catch (const Failure& failure) {
      frame.error = place_error(frame, failure, operation);
    } catch (const std::bad_alloc&) {
      frame.error = &kNoMemory;
    } catch (const std::exception& other) {
      frame.error = place_error(frame, {CLF_INTERNAL_ERROR, other.what()}, operation);
    } catch (...) {
      frame.error =
          place_error(frame, {CLF_INTERNAL_ERROR, "the driver threw an exception"}, operation);
    }
  } catch (...) {
    frame.error = &kNoMemory;
  }
  return frame.error->code;
}

clf_frame& acquire_stack() {
  // In a forked child, the pool's lock may be held by a thread that is gone.
  if (!process::is_forked()) {
    auto& pool = immortal<StackPool>();
    const std::lock_guard lock(pool.mutex);
    if (!pool.stacks.empty()) {
      Stack* stack = pool.stacks.back();
      pool.stacks.pop_back();
      return *stack;
    }
  }
  return *new Stack;
}

void release_stack(clf_frame& frame) {
  Stack* stack = &stack_of(frame);
  stack->reset();
  if (!process::is_forked()) {
    auto& pool = immortal<StackPool>();
    const std::lock_guard lock(pool.mutex);
    if (pool.stacks.size() < kMostPooledStacks) {
      pool.stacks.push_back(stack);
      return;
    }
  }
  delete stack;
}

std::uint64_t open_frame(clf_frame& frame) { return stack_of(frame).open(); }

void close_frame(clf_frame& frame, std::uint64_t mark) { stack_of(frame).close(mark); }

}  // namespace clframe
