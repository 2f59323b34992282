// The time from source text to a kernel, and to its first result, each time in a new process.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "bench.hpp"

namespace bench {
namespace {

constexpr int kRounds = 3;
constexpr std::uint32_t kStages = 8;

// Loops, branches and built-in functions, for a compiler's work like that of a small real program.
std::string source_with(int salt) {
  std::string source;
  std::string calls;
  for (std::uint32_t i = 0; i < kStages; ++i) {
    const std::string n = std::to_string(i);
    source += "float stage" + n + "(float x, int count) {\n" +
              "  for (int k = 0; k < count; ++k) x = sqrt(x * x + " + n +
              ".5f) / (1 + fabs(x));\n" + "  return count > " + n + " ? exp(-x) : x + 1;\n}\n";
    calls += "  x = stage" + n + "(x, count);\n";
  }
  return source +
         "kernel void stages(global uint* out, uint count) {\n  float x = " + std::to_string(salt) +
         ";\n" + calls + "  out[get_global_id(0)] = (uint)x;\n}\n";
}

/// Gives the moment at which the kernel was ready.
double build_and_run_plainly(const Device& device, const std::string& source, const Buffer& out) {
  const char* text = source.c_str();
  cl_int status = 0;
  cl_program program =
      PLAIN(clCreateProgramWithSource)(device.context.native, 1, &text, nullptr, &status);
  check_plain(status);
  check_plain(PLAIN(clBuildProgram)(program, 0, nullptr, "", nullptr, nullptr));
  cl_kernel kernel = PLAIN(clCreateKernel)(program, "stages", &status);
  check_plain(status);
  const double ready = now_in_nanoseconds();

  const cl_uint count = 0;
  const std::size_t size = 1;
  check_plain(PLAIN(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &out.native));
  check_plain(PLAIN(clSetKernelArg)(kernel, 1, sizeof count, &count));
  check_plain(PLAIN(clEnqueueNDRangeKernel)(device.queue.native, kernel, 1, nullptr, &size, nullptr,
                                            0, nullptr, nullptr));
  check_plain(PLAIN(clFinish)(device.queue.native));
  check_plain(PLAIN(clReleaseKernel)(kernel));
  check_plain(PLAIN(clReleaseProgram)(program));
  return ready;
}

double build_and_run(const Device& device, const std::string& source, const Buffer& out) {
  const Kernel kernel = device.kernel(source, "stages");
  const double ready = now_in_nanoseconds();
  device.run(kernel, 1, {out.id}, 0);
  return ready;
}

struct Times {
  double to_kernel = 0;
  double to_result = 0;
};

Times in_new_process(const std::string& contender, int salt) {
  const std::string command = "/proc/" + std::to_string(getpid()) + "/exe --build-once " +
                              contender + " " + std::to_string(salt);
  FILE* const child = popen(command.c_str(), "r");
  if (child == nullptr) fail("can't start " + command);
  Times times;
  const int found = std::fscanf(child, "%lf %lf", &times.to_kernel, &times.to_result);
  if (pclose(child) != 0 || found != 2) fail(command + " failed");
  return times;
}

/// Points clframe's cache, PoCL's and NVIDIA's at an empty folder, for child processes.
class EmptyCaches {
 public:
  explicit EmptyCaches(bool with_drivers)
      : folder_(std::filesystem::temp_directory_path() / "clframe-bench-XXXXXX") {
    if (mkdtemp(folder_.data()) == nullptr) fail("can't make " + folder_);
    for (const char* variable : {"CLFRAME_CACHE_DIR", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"}) {
      setenv(variable, (folder_ + "/" + variable).c_str(), 1);
    }
    setenv("POCL_KERNEL_CACHE", with_drivers ? "1" : "0", 1);
    setenv("CUDA_CACHE_DISABLE", with_drivers ? "0" : "1", 1);
  }
  EmptyCaches(const EmptyCaches&) = delete;
  ~EmptyCaches() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

 private:
  std::string folder_;
};

}  // namespace

void build_once(const Device& device, const std::string& contender, int salt) {
  const std::string source = source_with(salt);
  const Buffer out = device.buffer(sizeof(std::uint32_t));
  const double start = now_in_nanoseconds();
  const double ready =
      (contender == "plain" ? build_and_run_plainly : build_and_run)(device, source, out);
  const double done = now_in_nanoseconds();
  require(device.first_word(out.id) == salt + kStages, "a freshly built kernel");
  std::printf("%.0f %.0f\n", ready - start, done - start);
}

void builds(const Device& /*device*/) {
  std::map<std::pair<std::string, std::string>, std::vector<double>> samples;
  for (int round = 0; round < kRounds; ++round) {
    for (const bool with_drivers : {true, false}) {
      for (const char* contender : {"clframe", "plain"}) {
        const EmptyCaches caches(with_drivers);
        for (const std::string state : {"cold", "warm"}) {
          const std::string suffix = state + (with_drivers ? "" : "_no_driver_cache");
          const Times times = in_new_process(contender, round);
          samples[{"build_" + suffix, contender}].push_back(times.to_kernel);
          samples[{"first_result_" + suffix, contender}].push_back(times.to_result);
        }
      }
    }
  }
  for (const auto& [name, times] : samples) report(name.first, name.second, "ns", times);
}

}  // namespace bench
