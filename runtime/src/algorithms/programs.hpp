// The algorithms' programs, which are built on first use and kept for each device of a context.
// They hold driver handles, never objects, which would keep the context alive for ever.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "algorithms/device_traits.hpp"
#include "base/lazy.hpp"
#include "driver/handles.hpp"

namespace clframe::algorithms {

/// A program is common.cl, the head, the files and the tail, in that order.
struct ProgramText {
  /// Macros and typedefs that fit the files to their types and launch shape.
  std::string head;
  /// Constants of algorithms/generated, each of which is a .cl file.
  std::vector<std::string_view> files;
  /// The user's text, which comes last so that its macros can't change the files.
  std::string tail = {};
};

/// What a program is kept under: numbers and texts that settle all of its `ProgramText`. The first
/// part says which kind of program it is. A key is far quicker to make than the text.
class ProgramKey {
 public:
  template <class... Parts>
  explicit ProgramKey(const Parts&... parts) {
    bytes_.reserve(kUsualSize);
    add(parts...);
  }

  template <class... Parts>
  void add(const Parts&... parts) {
    (add_part(parts), ...);
  }
  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  static constexpr std::size_t kUsualSize = 256;

  void add_part(std::uint64_t number) {
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }
  void add_part(std::string_view text) {
    add_part(text.size());
    bytes_ += text;
  }

  std::string bytes_;
};

/// Gives a program's text. It is called only when the program has to be built.
using WriteProgram = std::function<ProgramText()>;

class BuiltProgram {
 public:
  /// A kernel's arguments belong to whoever holds its mutex.
  struct Kernel {
    std::mutex mutex;
    Handle handle;
    /// The most work-items that a work-group of this kernel can have on the device.
    std::size_t largest_group = 1;
  };

  /// Builds the program, unless that has been done. Only callers with its key wait meanwhile.
  void build(Object& context, cl_device_id device, const DeviceTraits& traits,
             const WriteProgram& write);
  Kernel& kernel(Platform& platform, cl_device_id device, std::string_view name);

 private:
  Lazy<Handle> program_;
  std::mutex mutex_;
  std::map<std::string, Kernel, std::less<>> kernels_;
};

using Program = std::shared_ptr<BuiltProgram>;

/// The programs of one device of one context.
class DevicePrograms {
 public:
  DevicePrograms(Platform& platform, cl_device_id device);

  [[nodiscard]] const DeviceTraits& traits() const { return traits_; }
  Program get(Object& context, const ProgramKey& key, const WriteProgram& write);

 private:
  struct Entry {
    Program program;
    std::uint64_t last_use = 0;
  };

  Program find_or_add(const ProgramKey& key);

  cl_device_id device_;
  DeviceTraits traits_;
  std::mutex mutex_;
  std::map<std::string, Entry> entries_;
  std::uint64_t uses_ = 0;
};

}  // namespace clframe::algorithms
