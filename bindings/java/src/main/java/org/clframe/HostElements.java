package org.clframe;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.List;
import org.clframe.internal.Errors;

/**
 * The host's side of a typed transfer.
 *
 * @param swapWidth the width of its numbers if they have the other byte order, or else 0
 */
record HostElements(MemorySegment memory, int swapWidth) {
  /** A segment has no type, so its bytes move as they are. */
  static HostElements of(MemorySegment host) {
    return new HostElements(Checks.given(host, "host"), 0);
  }

  static <A> HostElements source(ElementType<A> type, A host) {
    return of(type.memoryOf(host));
  }

  static <A> HostElements target(ElementType<A> type, A host) {
    if (host instanceof List<?> structs
        && !StructType.isView(structs)
        && !KernelRecord.isView(structs)) {
      throw Errors.invalidArgument(
          "structs can only be read into a list from their type's view(memory) or create(count)");
    }
    return source(type, host);
  }

  /** The numbers from the buffer's position to its limit, as the buffer's own methods see them. */
  static HostElements of(ElementType<?> type, java.nio.Buffer host) {
    Scalar wanted = type.data.scalar;
    boolean isSwapped =
        (Checks.given(host, "host") instanceof ByteBuffer bytes
                ? bytes.order()
                : Checks.order(host))
            != ByteOrder.nativeOrder();
    if (!holds(host, wanted)) {
      throw Errors.invalidArgument(
          "the elements are of type %s, which %s does not hold; nothing is converted"
              .formatted(type, kindOf(host)));
    }
    if (wanted == null && isSwapped) {
      throw Errors.invalidArgument(
          "structs need a ByteBuffer in the native byte order; use order(ByteOrder.nativeOrder())");
    }
    int swapWidth = isSwapped && wanted.size() > 1 ? (int) wanted.size() : 0;
    return new HostElements(MemorySegment.ofBuffer(host), swapWidth);
  }

  private static boolean holds(java.nio.Buffer host, Scalar number) {
    return switch (host) {
      case CharBuffer _ -> number == Scalar.SHORT || number == Scalar.USHORT;
      case ShortBuffer _ -> number != null && number.size() == Short.BYTES;
      case IntBuffer _ -> number == Scalar.INT || number == Scalar.UINT;
      case LongBuffer _ -> number == Scalar.LONG || number == Scalar.ULONG;
      case FloatBuffer _ -> number == Scalar.FLOAT;
      case DoubleBuffer _ -> number == Scalar.DOUBLE;
      case ByteBuffer _ -> true;
    };
  }

  private static String kindOf(java.nio.Buffer host) {
    Class<?> kind = host.getClass();
    while (kind.getSuperclass() != java.nio.Buffer.class) {
      kind = kind.getSuperclass();
    }
    return "the " + kind.getSimpleName();
  }

  /** Returns the shape, or if it has no axes, one axis for all of this memory. */
  long[] shapeOr(long[] shape, ElementType<?> type) {
    if (Checks.given(shape, "shape").length > 0) {
      return shape;
    }
    if (memory.byteSize() % type.size() != 0) {
      throw Errors.invalidArgument(
          "the host memory has %d bytes, which is no whole number of %s, with %d bytes each%s"
              .formatted(
                  memory.byteSize(),
                  type,
                  type.size(),
                  type.data.lanes == 3 ? ": a vector of three takes the room of four" : ""));
    }
    return new long[] {memory.byteSize() / type.size()};
  }

  /** Whether a blocking transfer should go through the runtime's staging memory, piece by piece. */
  boolean needsSteps() {
    return swapWidth == 0 && Transfers.needsSteps(memory);
  }

  /** Begins the call's loan of all of this memory. */
  Loan lend(Call call, boolean writable, CommandQueue queue, Event[] waitFor) {
    Loan loan = call.host(memory, writable, memory.byteSize());
    loan.swapBytes(swapWidth);
    loan.queueBehind(queue, waitFor);
    return loan;
  }
}
