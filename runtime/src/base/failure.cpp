#include "base/failure.hpp"

#include <array>
#include <cstdio>
#include <limits>

namespace clframe {
namespace {

const char* usual_cause(std::int32_t code) {
  switch (code) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
      return "the device is out of memory: close buffers that are no longer needed";
    case CL_OUT_OF_RESOURCES:
      return "the device is out of resources, or a kernel went outside its memory";
    case CL_OUT_OF_HOST_MEMORY:
      return "the host is out of memory";
    case CL_PROFILING_INFO_NOT_AVAILABLE:
      return "times need a queue that was made with profiling enabled, and a command that has "
             "ended";
    case CL_KERNEL_ARG_INFO_NOT_AVAILABLE:
      return "the program was built without -cl-kernel-arg-info";
    case CL_MEM_COPY_OVERLAP:
      return "the source and the destination overlap";
    case CL_IMAGE_FORMAT_NOT_SUPPORTED:
      return "the device lacks this image format: see the context's supported image formats";
    case CL_IMAGE_FORMAT_MISMATCH:
      return "the two images must have the same channel order and channel type";
    case CL_INVALID_IMAGE_DESCRIPTOR:
      return "the image's type, sides, pitches and memory object do not fit together";
    case CL_INVALID_PROPERTY:
      return "the driver does not know one of the properties, or refuses its value";
    case CL_INVALID_DEVICE_TYPE:
      return "the device type must be made of DEFAULT, CPU, GPU, ACCELERATOR and CUSTOM, or be ALL";
    case CL_DEVICE_NOT_AVAILABLE:
      return "the device is switched off, or another process has it to itself";
    case CL_INVALID_COMMAND_QUEUE:
      return "the queue is of the wrong kind: the host uses host queues, and kernels device queues";
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILE_PROGRAM_FAILURE:
      return "the program does not compile";
    case CL_LINK_PROGRAM_FAILURE:
      return "the programs do not link";
    case CL_MISALIGNED_SUB_BUFFER_OFFSET:
      return "the origin must be a multiple of the device's mem_base_addr_align, which is in bits";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      return "a command that this one waits for has failed";
    case CLF_ABANDONED_EVENT:
      return "an earlier command waited for a user event that was closed before it was set";
    case CL_INVALID_VALUE:
      return "the driver refused one of the values";
    case CL_INVALID_DEVICE:
      return "the device is not one of the context's";
    case CL_INVALID_QUEUE_PROPERTIES:
      return "the device lacks one of these queue properties";
    case CL_INVALID_HOST_PTR:
      return "host memory goes through the methods that end in _from and _using, not through flags";
    case CL_INVALID_BINARY:
      return "the binary is damaged, or is for another device or driver";
    case CL_INVALID_BUILD_OPTIONS:
    case CL_INVALID_COMPILER_OPTIONS:
    case CL_INVALID_LINKER_OPTIONS:
      return "the driver does not know one of the options";
    case CL_INVALID_PROGRAM_EXECUTABLE:
      return "the program has not been built";
    case CL_INVALID_KERNEL_NAME:
      return "the program has no kernel of that name: see its kernel names";
    case CL_INVALID_KERNEL_ARGS:
      return "not all of the kernel's arguments are set";
    case CL_INVALID_ARG_SIZE:
      return "the value's size is not that of the parameter's type";
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return "the local size must divide the global size, and fit the kernel's work-group size";
    case CL_INVALID_BUFFER_SIZE:
      return "the size must be above 0, and at most the device's max_mem_alloc_size";
    case CL_INVALID_IMAGE_SIZE:
      return "each side must be above 0, and within the device's limits for images";
    case CL_INVALID_OPERATION:
      return "the device lacks this feature, or the object's state or flags forbid it";
    default:
      return "the driver refused the call";
  }
}

}  // namespace

void append(std::string& text, std::string_view part) { text += part; }

void append(std::string& text, const Version& version) {
  text += text_of(version.major, ".", version.minor);
  if (version.patch != 0 || version.major == 0) text += text_of(".", version.patch);
}

void append(std::string& text, double number) {
  std::array<char, 32> digits{};
  if (std::snprintf(digits.data(), digits.size(), "%.9g", number) > 0) text += digits.data();
}

void raise(Failure failure) { throw failure; }  // NOLINT(*-exception-baseclass): it never leaves.

Failure driver_failure(std::int32_t code, Fn function, std::string detail) {
  return {code, detail.empty() ? usual_cause(code) : std::move(detail), info_of(function).name};
}

void raise_driver_failure(std::int32_t code, Fn function) { raise(driver_failure(code, function)); }

void check_final(std::int32_t status, Fn function) {
  if (status == 0) return;
  Failure failure = driver_failure(status, function);
  failure.may_retry = false;
  raise(std::move(failure));
}

Failure command_failure(std::int32_t status) {
  // PoCL gives every failed command this status, whose value is also CL_DEVICE_NOT_FOUND's.
  constexpr std::int32_t kNoReason = -1;
  const std::int32_t code =
      status == kNoReason ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : status;
  std::string detail = text_of("the command failed, with status ", status);
  if (code == CLF_ABANDONED_EVENT) detail += ", as a user event was closed before it was set";
  if (code == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
    detail +=
        ". The usual cause is that something it waited for failed: an earlier command, or a "
        "user event that was given a negative status or was closed before it was set";
  }
  return {.code = code, .detail = std::move(detail), .command_status = status};
}

std::string error_name(std::int32_t code) {
  for (const ErrorInfo& each : error_table()) {
    if (each.code == code) return each.name;
  }
  return text_of("error ", code);
}

std::uint64_t checked_sum(std::uint64_t a, std::uint64_t b) {
  if (a + b < a) fail(CLF_OUT_OF_BOUNDS, "a size overflows 64 bits: ", a, " + ", b);
  return a + b;
}

std::uint64_t checked_product(std::uint64_t a, std::uint64_t b) {
  if (b != 0 && a > std::numeric_limits<std::uint64_t>::max() / b) {
    fail(CLF_OUT_OF_BOUNDS, "a size overflows 64 bits: ", a, " * ", b);
  }
  return a * b;
}

}  // namespace clframe
