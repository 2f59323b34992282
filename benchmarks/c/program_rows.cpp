// Two whole programs. The files in benchmarks/kernels say what each has to do.
#include <array>
#include <bit>
#include <cmath>
#include <deque>
#include <fstream>
#include <numeric>
#include <sstream>

#include "table.hpp"

namespace bench {
namespace {

std::string source_of(const std::string& name) {
  const std::string path = KERNELS_FOLDER "/" + name + ".cl";
  std::stringstream text;
  if (!(text << std::ifstream(path).rdbuf())) fail("can't read " + path);
  return text.str();
}

struct Range {
  cl_uint dimensions;
  std::size_t side;
  /// 0 leaves the local size to the driver.
  std::size_t local = 0;
};

// A program is written once, for either of the two classes below.

class ThroughClframe {
 public:
  using Memory = clf_buffer;

  explicit ThroughClframe(const Device& device)
      : device_(device), pool_(get(clf_context_create_buffer_pool, device.context.id, 0)) {}
  ThroughClframe(const ThroughClframe&) = delete;
  ~ThroughClframe() { clf_object_close(pool_); }

  static Memory of(const Buffer& buffer) { return buffer.id; }
  static clf_kernel of(const Kernel& kernel) { return kernel.id; }

  template <class... Values>
  void launch(clf_kernel kernel, Range range, Values... values) const {
    static constexpr std::uint32_t kTypes[] = {type_of(Values{})...};
    const struct {
      clf_launch launch;
      std::uint64_t values[sizeof...(Values)];
    } call{{kernel,
            device_.queue.id,
            range.dimensions | (range.local != 0 ? CLF_LAUNCH_LOCAL_SIZE : 0),
            sizeof...(Values),
            kTypes,
            {range.side, range.side},
            {range.local}},
           {bits_of(values)...}};
    check(clf_kernel_launch(frame, &call.launch));
  }
  void read(Memory buffer, void* host, std::size_t size) const {
    check(clf_command_queue_read_buffer(frame, device_.queue.id, buffer, host, size, 0, size,
                                        nullptr, 0));
  }
  void clear(Memory buffer, std::size_t size) const {
    const cl_uint zero = 0;
    check(clf_command_queue_fill_buffer(frame, device_.queue.id, buffer, &zero, sizeof zero, 0,
                                        size, nullptr, 0));
  }
  [[nodiscard]] Memory take(std::size_t size) const {
    return get(clf_buffer_pool_take, pool_, size);
  }
  static void give_back(Memory buffer) { clf_object_close(buffer); }

 private:
  template <class Value>
  static constexpr std::uint32_t type_of(Value /*value*/) {
    if (std::is_same_v<Value, Memory>) return CLF_ARG_OBJECT;
    return std::is_same_v<Value, float> ? CLF_ARG_FLOAT : CLF_ARG_UINT;
  }
  static std::uint64_t bits_of(float value) { return std::bit_cast<std::uint32_t>(value); }
  static std::uint64_t bits_of(std::integral auto value) { return value; }

  const Device& device_;
  clf_buffer_pool pool_;
};

class Plainly {
 public:
  using Memory = cl_mem;

  explicit Plainly(const Device& device) : device_(device) {}

  static Memory of(const Buffer& buffer) { return buffer.native; }
  static cl_kernel of(const Kernel& kernel) { return kernel.lend(); }

  template <class... Values>
  void launch(cl_kernel kernel, Range range, Values... values) const {
    set_plainly(kernel, values...);
    const std::size_t sides[] = {range.side, range.side};
    check_plain(PLAIN(clEnqueueNDRangeKernel)(
        device_.queue.native, kernel, range.dimensions, nullptr, sides,
        range.local != 0 ? &range.local : nullptr, 0, nullptr, nullptr));
  }
  void read(Memory buffer, void* host, std::size_t size) const {
    check_plain(PLAIN(clEnqueueReadBuffer)(device_.queue.native, buffer, CL_TRUE, 0, size, host, 0,
                                           nullptr, nullptr));
  }
  void clear(Memory buffer, std::size_t size) const {
    const cl_uint zero = 0;
    check_plain(PLAIN(clEnqueueFillBuffer)(device_.queue.native, buffer, &zero, sizeof zero, 0,
                                           size, 0, nullptr, nullptr));
  }
  [[nodiscard]] Memory take(std::size_t size) const {
    cl_int status = 0;
    cl_mem made = PLAIN(clCreateBuffer)(device_.context.native, 0, size, nullptr, &status);
    check_plain(status);
    return made;
  }
  static void give_back(Memory buffer) { check_plain(PLAIN(clReleaseMemObject)(buffer)); }

 private:
  const Device& device_;
};

/// The kernels and the buffers of one contender's copy of a program.
template <class Calls>
class Resources {
 public:
  Resources(const Device& device, const std::string& name)
      : calls(device), device_(device), program_(device.build(source_of(name))) {}

  auto kernel(const std::string& name) {
    return Calls::of(kernels_.emplace_back(
        get(clf_program_create_kernel, program_.id, name.data(), name.size())));
  }
  auto buffer(std::uint64_t size) {
    return Calls::of(buffers_.emplace_back(
        get(clf_context_create_buffer, device_.context.id, size, 0), clf_mem_object_native_handle));
  }

  Calls calls;

 private:
  const Device& device_;
  Owned<cl_program> program_;
  std::deque<Kernel> kernels_;
  std::deque<Buffer> buffers_;
};

template <class Calls>
auto solver(const Device& device) {
  constexpr std::size_t kCells = 4096;
  const auto own = std::make_shared<Resources<Calls>>(device, "conjugate_gradient");
  const auto vector = [&] { return own->buffer(4 * kCells); };
  return [own, x = vector(), r = vector(), p = vector(), q = vector(), scalar = own->buffer(4),
          start = own->kernel("start"), multiply = own->kernel("multiply"),
          dot_product = own->kernel("dot_product"), advance = own->kernel("advance"),
          turn = own->kernel("turn")] {
    constexpr Range kAll{1, kCells};
    const Calls& calls = own->calls;
    const auto dot = [&](auto a, auto b) {
      calls.launch(dot_product, {1, 256, 256}, a, b, scalar);
      float sum = 0;
      calls.read(scalar, &sum, sizeof sum);
      return sum;
    };
    calls.launch(start, kAll, x, r, p);
    float rr = kCells;
    for (int step = 0; step < 40; ++step) {
      calls.launch(multiply, kAll, p, q);
      calls.launch(advance, kAll, x, r, p, q, rr / dot(p, q));
      const float next = dot(r, r);
      calls.launch(turn, kAll, p, r, next / rr);
      rr = next;
    }
    require(std::abs((dot(x, x) / 204688.29) - 1) < 0.001, "the solver");
  };
}

template <class Calls>
auto pipeline(const Device& device) {
  constexpr std::size_t kSide = 512;
  const auto own = std::make_shared<Resources<Calls>>(device, "image_pipeline");
  return
      [own, totals = own->buffer(4 * kSide), draw = own->kernel("draw"), blur = own->kernel("blur"),
       find_edges = own->kernel("find_edges"), add_columns = own->kernel("add_columns")] {
        constexpr Range kAll{2, kSide};
        const Calls& calls = own->calls;
        calls.clear(totals, 4 * kSide);
        for (cl_uint number = 0; number < 20; ++number) {
          const auto a = calls.take(kSide * kSide);
          const auto b = calls.take(kSide * kSide);
          const auto c = calls.take(kSide * kSide);
          calls.launch(draw, kAll, a, number);
          calls.launch(blur, kAll, a, b);
          calls.launch(find_edges, kAll, b, c);
          calls.launch(add_columns, {1, kSide}, c, totals);
          for (const auto each : {a, b, c}) Calls::give_back(each);
        }
        std::array<cl_uint, kSide> sums{};
        calls.read(totals, sums.data(), sizeof sums);
        require(std::accumulate(sums.begin(), sums.end(), 0U) == 67352732, "the image pipeline");
      };
}

}  // namespace

Rows program_rows(const Device& device) {
  return {{"conjugate gradient",
           {through_clframe(device, solver<ThroughClframe>(device)),
            plainly(device, solver<Plainly>(device))}},
          {"image pipeline",
           {through_clframe(device, pipeline<ThroughClframe>(device)),
            plainly(device, pipeline<Plainly>(device))}}};
}

}  // namespace bench
