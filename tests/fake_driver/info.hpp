// Where the answer to an info query goes.
#pragma once

#include <string_view>
#include <vector>

#include "functions.hpp"

namespace fake {

class Info {
 public:
  Info(size_t size, void* value, size_t* size_ret)
      : size_(size), value_(value), size_ret_(size_ret) {}
  /// Takes the size, the value and the size's output from the call's last three arguments.
  explicit Info(const Call& call);

  cl_int bytes(std::string_view bytes) const;
  cl_int text(const std::string& text) const { return bytes({text.c_str(), text.size() + 1}); }
  cl_int u32(cl_uint number) const { return value(number); }
  /// Answers with a 64-bit number, which also serves for a size_t.
  cl_int u64(cl_ulong number) const { return value(number); }
  cl_int object(const Object* object) const {
    return u64(object != nullptr ? to_word(object->handle) : 0);
  }

  template <class T>
  cl_int value(const T& value) const {
    return bytes({reinterpret_cast<const char*>(&value), sizeof value});
  }

  template <class T>
  cl_int list(const std::vector<T>& values) const {
    return bytes({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)});
  }

  template <class T>
  cl_int objects(const std::vector<std::shared_ptr<T>>& objects) const {
    std::vector<Word> handles;
    handles.reserve(objects.size());
    for (const auto& object : objects) handles.push_back(to_word(object->handle));
    return list(handles);
  }

 private:
  size_t size_;
  void* value_;
  size_t* size_ret_;
};

[[noreturn]] inline void unknown_query() { throw Failure{CL_INVALID_VALUE}; }

/// For the functions that take a capacity, an array and a place for the count.
template <class T>
cl_int give_items(const std::vector<T>& items, cl_uint capacity, T* array, cl_uint* count) {
  require(array != nullptr ? capacity > 0 : count != nullptr);
  for (cl_uint i = 0; array != nullptr && i < capacity && i < items.size(); ++i)
    array[i] = items[i];
  if (count != nullptr) *count = static_cast<cl_uint>(items.size());
  return CL_SUCCESS;
}

}  // namespace fake
