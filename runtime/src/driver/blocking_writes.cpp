#include "driver/blocking_writes.hpp"

#include <tuple>
#include <utility>

#include "driver/checks/support.hpp"

namespace clframe {
namespace {

/// `kBlocking` is the index of the function's blocking flag, and its last parameter is the event.
template <Fn F, std::size_t kBlocking, class... Arguments>
void* waiting(cl_int (*write)(Arguments...)) {
  static const auto inner = write;
  // An extension's function has another address on each platform, and only the first is replaced.
  if (inner != write) return reinterpret_cast<void*>(write);
  cl_int (*const wrapper)(Arguments...) = [](Arguments... given) {
    std::tuple<Arguments...> arguments(given...);
    if (std::exchange(std::get<kBlocking>(arguments), CL_FALSE) == CL_FALSE) return inner(given...);
    cl_event own = nullptr;
    cl_event*& event = std::get<sizeof...(Arguments) - 1>(arguments);
    if (event == nullptr) event = &own;
    const cl_int status = std::apply(inner, arguments);
    if (status != CL_SUCCESS) return status;
    const cl_int waited = checks::plain<Fn::clWaitForEvents>()(1, event);
    // A caller that takes the event learns from it how the command has ended.
    if (own == nullptr) return status;
    checks::plain<Fn::clReleaseEvent>()(own);
    return waited;
  };
  return reinterpret_cast<void*>(wrapper);
}

template <Fn F, std::size_t kBlocking>
void* waiting(void* address) {
  return waiting<F, kBlocking>(reinterpret_cast<typename Prototype<F>::Pointer>(address));
}

}  // namespace

void* with_waiting_write(Fn function, void* address) {
  if (function == Fn::clEnqueueWriteBuffer) return waiting<Fn::clEnqueueWriteBuffer, 2>(address);
  if (function == Fn::clEnqueueWriteBufferRect)
    return waiting<Fn::clEnqueueWriteBufferRect, 2>(address);
  if (function == Fn::clEnqueueWriteImage) return waiting<Fn::clEnqueueWriteImage, 2>(address);
  if (function == Fn::clEnqueueSVMMemcpy) return waiting<Fn::clEnqueueSVMMemcpy, 1>(address);
  // Not all headers have this function, whose parameters are those of clEnqueueSVMMemcpy.
  if (std::string_view(info_of(function).name) == "clEnqueueMemcpyINTEL")
    return waiting<Fn::None, 1>(
        reinterpret_cast<Prototype<Fn::clEnqueueSVMMemcpy>::Pointer>(address));
  return address;
}

}  // namespace clframe
