#include "call/query.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "call/corrections.hpp"
#include "call/properties.hpp"
#include "call/wrap.hpp"

namespace clframe {
namespace {

class Query {
 public:
  Query(Call& call, const QuerySpec& spec, Fetcher fetcher)
      : call_(call), spec_(spec), fetcher_(fetcher) {}

  /// Fetches an answer of a known size, in one call. Some queries take that size as an input.
  std::span<char> fixed(std::size_t wanted) {
    return fixed(wanted <= small_.size() ? std::span(small_).first(wanted)
                                         : call_.scratch.allocate<char>(wanted));
  }

  /// As above, into bytes that are zero.
  std::span<char> fixed(std::span<char> bytes) {
    const std::size_t wanted = bytes.size();
    std::size_t size = wanted;
    const cl_int status = fetch(wanted, bytes.data(), &size);
    if (status == 0 && size == wanted) return bytes;
    if (status == CL_INVALID_VALUE && fetch(0, nullptr, &size) != 0) size = wanted;
    // Drivers answer some 64-bit numbers, and NVIDIA's a null handle, with only 32 bits. The buffer
    // starts as zeros, so such an answer still reads as the right number.
    const bool is_null = std::ranges::count(bytes, 0) == std::ssize(bytes);
    const bool may_widen = spec_.reply == Reply::Value || (spec_.reply == Reply::Object && is_null);
    if (may_widen && wanted == sizeof(cl_ulong) && size == sizeof(cl_uint)) size = wanted;
    if (size > wanted || (status == 0 && size != wanted)) refuse_size(size, text_of(wanted));
    check(status);
    return bytes;
  }

  /// Fetches an answer of any size. A NUL follows its bytes.
  std::span<char> all() {
    if (spec_.length != 0)
      return fixed(call_.scratch.allocate<char>(spec_.length * spec_.element_size));
    std::size_t size = 0;
    check(fetch(0, nullptr, &size));
    if (size % spec_.element_size != 0)
      refuse_size(size, text_of("a multiple of ", spec_.element_size));
    const std::span<char> bytes = call_.scratch.allocate<char>(checked_sum(size, 1)).first(size);
    if (size != 0) check(fetch(size, bytes.data(), nullptr));
    return bytes;
  }

  template <class T>
  std::span<T> all_of() {
    const std::span<char> bytes = all();
    return {reinterpret_cast<T*>(bytes.data()), bytes.size() / spec_.element_size};
  }

  std::string_view text() {
    const std::span<char> bytes = all();
    return until_nul({bytes.data(), bytes.size()});
  }

  clf_id object(std::uint64_t handle) {
    if (handle != 0)
      return call_.results.give(
          wrap_found(spec_.kind, reinterpret_cast<void*>(handle), call_.objects.receiver()));
    if (!spec_.is_nullable)
      fail(CLF_BAD_DRIVER_REPLY, "the driver answered ", label(), " with a null handle");
    return 0;
  }

  clf_list texts(const std::vector<std::string_view>& items) {
    const std::span<clf_text> copies = call_.scratch.allocate<clf_text>(items.size());
    std::ranges::transform(items, copies.begin(),
                           [&](std::string_view each) { return call_.scratch.text_result(each); });
    return call_.scratch.list_result(copies);
  }

  clf_span span() {
    switch (spec_.reply) {
      case Reply::Text:
        return call_.scratch.text_result(text());
      case Reply::Words:
        return texts(split_list(text(), kBlanks));
      case Reply::Names:
        return texts(split_list(text(), ";"));
      case Reply::TextPointers: {
        std::vector<std::string_view> items;
        for (const char* each : all_of<const char*>())
          items.emplace_back(each != nullptr ? each : "");
        return texts(items);
      }
      case Reply::Objects: {
        const std::span<std::uint64_t> items = all_of<std::uint64_t>();
        // Lists of devices may end with a terminator.
        const std::span<std::uint64_t> handles(items.begin(), std::ranges::find(items, 0U));
        for (std::uint64_t& each : handles) each = object(each);
        return call_.scratch.list_result(handles);
      }
      case Reply::Properties:
        return decode_properties(call_, all_of<std::uint64_t>(), *spec_.list);
      default: {
        const std::span<char> bytes = all();
        clf_list items = call_.scratch.list_result(bytes);
        items.count /= spec_.element_size;
        // A device that can't be partitioned may say so with a 0.
        const bool lists_partitions =
            spec_.reply == Reply::Values && spec_.name == CL_DEVICE_PARTITION_PROPERTIES;
        if (lists_partitions && std::ranges::count(bytes, 0) == std::ssize(bytes)) items.count = 0;
        return items;
      }
    }
  }

 private:
  cl_int fetch(std::size_t size, void* value, std::size_t* size_ret) const {
    const cl_int status = fetcher_.function(fetcher_.closure, size, value, size_ret);
    if (status == 0 && value != nullptr)
      correct_answer(call_.objects.receiver(), call_.function(), spec_.name,
                     {static_cast<char*>(value), size});
    return status;
  }

  [[nodiscard]] std::string label() const {
    return spec_.label != nullptr ? spec_.label : text_of("the query ", spec_.name);
  }

  void check(cl_int status) const {
    if (status != CL_INVALID_VALUE) {
      call_.check(status);
      return;
    }
    const std::string_view needs = spec_.needs;
    raise(driver_failure(status, call_.function(),
                         text_of("the driver does not answer ", label(), " for this object",
                                 needs.empty() ? "" : text_of("; it needs ", needs))));
  }

  [[noreturn]] void refuse_size(std::size_t size, const std::string& wanted) const {
    // To a driver that lacks the query's extension, its number may mean something else.
    const std::string_view needs = spec_.needs;
    if (needs.starts_with("cl_") && !call_.objects.platform().has_extension(needs))
      check(CL_INVALID_VALUE);
    fail(CLF_BAD_DRIVER_REPLY, "the driver answered ", label(), " with ", size, " bytes, not ",
         wanted);
  }

  Call& call_;
  const QuerySpec& spec_;
  Fetcher fetcher_;
  alignas(std::uint64_t) std::array<char, sizeof(std::uint64_t)> small_{};
};

template <class T>
void store(void* result, const T& value) {
  std::memcpy(result, &value, sizeof value);
}

template <class T>
T load(std::span<char> bytes) {
  return record_of<T>(bytes.data(), "the answer");
}

}  // namespace

void answer_with(Call& call, const QuerySpec& spec, Fetcher fetcher, void* result) {
  if (call.function() == Fn::clGetProgramInfo && spec.name == CL_PROGRAM_BINARIES) {
    fail(CLF_INVALID_ARGUMENT,
         "CL_PROGRAM_BINARIES can't be read as bytes: use the program's binaries");
  }
  const bool is_status = call.function() == Fn::clGetEventInfo && spec.reply == Reply::Value &&
                         spec.name == CL_EVENT_COMMAND_EXECUTION_STATUS;
  if (is_status && call.objects.receiver().has_completed.load(std::memory_order_acquire)) {
    store<cl_int>(result, CL_COMPLETE);
    return;
  }
  Query query(call, spec, fetcher);
  if (spec.reply == Reply::Value) {
    std::memcpy(result, query.fixed(spec.element_size).data(), spec.element_size);
  } else if (spec.reply == Reply::Boolean) {
    store<clf_bool>(result, load<cl_bool>(query.fixed(sizeof(cl_bool))) != 0 ? 1 : 0);
  } else if (spec.reply == Reply::Object) {
    store(result, query.object(load<std::uint64_t>(query.fixed(sizeof(void*)))));
  } else {
    store(result, query.span());
  }
}

}  // namespace clframe
