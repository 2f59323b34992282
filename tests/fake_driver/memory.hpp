// Device memory: buffers, images, pipes and SVM.
#pragma once

#include <array>
#include <cstddef>

#include "driver.hpp"

namespace fake {

/// Zeroed bytes that count against the device's memory.
class Storage {
 public:
  explicit Storage(size_t size);
  Storage(const Storage&) = delete;
  Storage& operator=(const Storage&) = delete;
  ~Storage();

  [[nodiscard]] std::byte* data() const { return data_; }
  [[nodiscard]] size_t size() const { return size_; }

 private:
  std::byte* data_ = nullptr;
  size_t size_;
};

using Size3 = std::array<size_t, 3>;

struct Mem : Object {
  static constexpr Kind kKind = Kind::mem;
  ~Mem() override;

  cl_mem_object_type type = CL_MEM_OBJECT_BUFFER;
  cl_mem_flags flags = 0;
  std::byte* data = nullptr;
  size_t size = 0;
  /// The object's own bytes; null if it uses the host's or its parent's.
  std::unique_ptr<Storage> storage;
  std::shared_ptr<Mem> parent;
  size_t offset = 0;
  std::vector<cl_mem_properties> properties;
  std::vector<void*> mapped;

  cl_image_format format{};
  /// An image's sides in pixels, with the layers of an array as its last dimension.
  Size3 extent{};
  /// The bytes from one index to the next, in each of those dimensions.
  Size3 strides{};
  /// The mip levels after the first, each as an image of its own.
  std::vector<std::shared_ptr<Mem>> levels;

  cl_uint packet_size = 0;
};

/// Checks the flags and the host pointer, and gives the object its bytes. It copies nothing.
std::shared_ptr<Mem> make_mem(cl_context context, cl_mem_flags flags, size_t size, void* host);
Mem& get_buffer(cl_mem handle);
Mem& get_image(cl_mem handle);

/// The first byte of a box, and the bytes from one of its rows and slices to the next.
struct Place {
  std::byte* start;
  size_t row_pitch;
  size_t slice_pitch;
};

/// Throws unless the range is inside the object.
std::byte* bytes_of(const Mem& mem, size_t offset, size_t size);
void copy_bytes(void* to, const void* from, size_t size);
/// Copies a box of bytes. The width in `size` is in bytes.
void copy_box(const Place& to, const Place& from, const Size3& size);
/// The work that fills a range with a copy of the pattern as it is now.
std::function<void()> fill_work(void* start, size_t size, const void* pattern, size_t pattern_size);
struct Request;
/// Enqueues a map of bytes that the host can already reach.
void* map(const Request& request, Mem& mem, std::byte* start);

/// The SVM allocation that holds an address, or null. It expires when it is freed.
std::shared_ptr<Storage> find_svm(const void* address);
std::size_t svm_allocations();

}  // namespace fake
