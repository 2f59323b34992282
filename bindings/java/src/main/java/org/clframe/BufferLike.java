package org.clframe;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.internal.Memory;

/**
 * What a method takes in place of a {@link Buffer}: one of those, or a {@link DeviceArray}, which
 * then stands for a buffer of exactly its bytes.
 */
public sealed interface BufferLike extends MemObjectLike permits Buffer, DeviceArray {
  /**
   * Returns an array over these bytes, which shares them and keeps them alive.
   *
   * @param queue the queue that the array's own operations run on
   * @param shape the length of each axis, outermost first. By default one axis takes all the bytes.
   */
  default <A> DeviceArray<A> asArray(CommandQueue queue, ElementType<A> type, long... shape) {
    return asArray(queue, type, shape.length == 0 ? null : shape, 0);
  }

  /**
   * Returns an array over the bytes from an offset on.
   *
   * @param shape the length of each axis, or null for one axis that takes the rest of the bytes
   * @param offset where the array starts, in bytes
   */
  default <A> DeviceArray<A> asArray(
      CommandQueue queue, ElementType<A> type, long[] shape, long offset) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(Long.BYTES);
      // Only a null pointer asks for the default, so a shape without axes needs some address.
      MemorySegment axes = shape != null && shape.length == 0 ? result : call.sizes(shape, "shape");
      call.check(
          Abi.clf_buffer_as_array(
              call.frame(),
              call.id((OpenCLObject) this),
              call.id(Checks.given(queue, "queue")),
              Checks.given(type, "type").code,
              axes,
              shape == null ? 0 : shape.length,
              Checks.unsigned(offset, "offset"),
              result));
      return new DeviceArray<>(Memory.getLong(result.address()), type);
    }
  }
}
