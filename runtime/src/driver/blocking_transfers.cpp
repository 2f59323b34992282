#include "driver/blocking_transfers.hpp"

#include <tuple>
#include <utility>

#include "driver/checks/support.hpp"
#include "driver/polled_waits.hpp"

namespace clframe {
namespace {

enum class OnQueues : std::uint8_t { All, OutOfOrder };

/// The function's first parameter is the queue, and its last is the event. `kBlocking` is the index
/// of its blocking flag.
template <Fn F, std::size_t kBlocking, OnQueues kQueues = OnQueues::All, class... Arguments>
void* waiting(cl_int (*transfer)(Arguments...)) {
  static const auto inner = transfer;
  // An extension's function has another address on each platform, and only the first is replaced.
  if (inner != transfer) return reinterpret_cast<void*>(transfer);
  cl_int (*const wrapper)(Arguments...) = [](Arguments... given) {
    std::tuple<Arguments...> arguments(given...);
    if (std::exchange(std::get<kBlocking>(arguments), CL_FALSE) == CL_FALSE) return inner(given...);
    if (kQueues == OnQueues::OutOfOrder && !is_out_of_order(std::get<0>(arguments)))
      return inner(given...);
    cl_event own = nullptr;
    cl_event*& event = std::get<sizeof...(Arguments) - 1>(arguments);
    if (event == nullptr) event = &own;
    const cl_int status = std::apply(inner, arguments);
    if (status != CL_SUCCESS) return status;
    const cl_int waited = wait_by_polling(1, event);
    // A caller that takes the event learns from it how the command has ended.
    if (own == nullptr) return status;
    checks::plain<Fn::clReleaseEvent>()(own);
    return waited;
  };
  return reinterpret_cast<void*>(wrapper);
}

template <Fn F, std::size_t kBlocking, OnQueues kQueues = OnQueues::All>
void* waiting(void* address) {
  return waiting<F, kBlocking, kQueues>(reinterpret_cast<typename Prototype<F>::Pointer>(address));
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

void* with_polled_read(Fn function, void* address) {
  constexpr OnQueues kQueues = OnQueues::OutOfOrder;
  if (function == Fn::clEnqueueReadBuffer)
    return waiting<Fn::clEnqueueReadBuffer, 2, kQueues>(address);
  if (function == Fn::clEnqueueReadBufferRect)
    return waiting<Fn::clEnqueueReadBufferRect, 2, kQueues>(address);
  if (function == Fn::clEnqueueReadImage)
    return waiting<Fn::clEnqueueReadImage, 2, kQueues>(address);
  return address;
}

}  // namespace clframe
