package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.internal.Memory;

/**
 * The calls behind {@link ArrayFactory}.
 *
 * @param pool where the memory comes from, or null for a new buffer
 * @param flags those of a new buffer
 */
record ArrayMaker(CommandQueue queue, BufferPool pool, long flags) implements ArrayFactory {
  private static final long FORBID_WRITES =
      MemFlags.HOST_NO_ACCESS.or(MemFlags.HOST_READ_ONLY).value();

  static ArrayMaker of(ArrayFactory factory) {
    return factory instanceof ArrayMaker maker
        ? maker
        : new ArrayMaker((CommandQueue) factory, null, 0);
  }

  /** One of the runtime's functions that make an array. */
  private interface Making {
    int run(Call call, MemorySegment shape, MemorySegment result);
  }

  private <A> DeviceArray<A> make(ElementType<A> type, long[] shape, Making making) {
    Checks.given(type, "type");
    Checks.given(shape, "shape");
    return Call.allocating(
        call -> {
          MemorySegment result = call.allocate(Long.BYTES);
          call.checkAndSettle(making.run(call, call.sizes(shape, "shape"), result));
          return new DeviceArray<>(Memory.getLong(result.address()), type);
        });
  }

  <A> DeviceArray<A> undefined(ElementType<A> type, long[] shape) {
    return make(
        type,
        shape,
        (call, axes, result) ->
            Abi.clf_command_queue_create_array(
                call.frame(),
                call.id(queue),
                type.code,
                axes,
                shape.length,
                flags,
                call.id(pool),
                result));
  }

  /** A null value sets every byte to 0. */
  <A> DeviceArray<A> filled(ElementType<A> type, Object value, long[] shape) {
    return make(
        type,
        shape,
        (call, axes, result) -> {
          FillValue fill = value == null ? FillValue.ZEROS : FillValue.of(call, type, value);
          return Abi.clf_command_queue_full_array(
              call.frame(),
              call.id(queue),
              type.code,
              axes,
              shape.length,
              fill.type(),
              fill.value(),
              flags,
              call.id(pool),
              result);
        });
  }

  <A> DeviceArray<A> copyOf(ElementType<A> type, HostElements host, long[] given) {
    long[] shape = host.shapeOr(given, Checks.given(type, "type"));
    if (host.needsSteps() && (flags & FORBID_WRITES) == 0) {
      return copyInSteps(type, host, shape);
    }
    return make(
        type,
        shape,
        (call, axes, result) -> {
          Loan loan = host.lend(call, false, queue, null);
          loan.lendForCall();
          return Abi.clf_command_queue_array_from(
              call.frame(),
              call.id(queue),
              loan.data(),
              loan.size(),
              type.code,
              axes,
              shape.length,
              flags,
              call.id(pool),
              result);
        });
  }

  /** A large Java array goes piece by piece, which needs no native copy of all of it. */
  private <A> DeviceArray<A> copyInSteps(ElementType<A> type, HostElements host, long[] shape) {
    DeviceArray<A> array = undefined(type, shape);
    try {
      array.write(host.memory());
      return array;
    } catch (RuntimeException | Error failure) {
      array.close();
      throw failure;
    }
  }
}
