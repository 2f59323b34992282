// Short ways to make and read device arrays.
#pragma once

#include "fixtures.hpp"

namespace test {

constexpr clf_element_type vector_of(uint32_t code, uint32_t lanes) {
  return code | lanes << CLF_ARG_COUNT_SHIFT;
}
constexpr clf_element_type struct_of(Word size) {
  return CLF_ARG_STRUCT | size << CLF_ARG_COUNT_SHIFT;
}

class WithArrays : public OnDevice {
 protected:
  [[nodiscard]] Id zeros(clf_element_type type, const Words& shape) const {
    return make(clf_command_queue_full_array, queue, type, shape, CLF_ARG_NULL);
  }

  /// Without a shape, the array has one axis and one element for each value.
  template <class T>
  [[nodiscard]] Id array_from(const std::vector<T>& values, clf_element_type type,
                              const Words& shape = {}) const {
    return make(clf_command_queue_array_from, queue, bytes(values), type,
                shape.empty() ? Words{values.size()} : shape);
  }

  template <class T>
  static std::vector<T> contents(clf_device_array array) {
    std::vector<T> values(get(clf_device_array_byte_size, array) / sizeof(T));
    run(clf_device_array_read, array, bytes(values));
    return values;
  }

  static Words shape_of(clf_device_array array) { return get_list(clf_device_array_shape, array); }
  static Id slice(clf_device_array array, Word start, Word stop = kWhole) {
    return make(clf_device_array_slice, array, start, stop);
  }
  static void fill(clf_device_array array, Value value) {
    run(clf_device_array_fill, array, value.type, value.bits);
  }
  static Error attempt_fill(clf_device_array array, Value value) {
    return attempt(clf_device_array_fill, array, value.type, value.bits);
  }
};

}  // namespace test
