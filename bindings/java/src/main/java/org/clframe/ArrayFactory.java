package org.clframe;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/**
 * Makes {@link DeviceArray}s. A {@link CommandQueue} is one, and its {@code arrayFactory} methods
 * give others, whose arrays come from a pool or have flags.
 *
 * <p>A shape is the length of each axis, outermost first. If {@code arrayFrom} gets none, the array
 * has one axis. For the other methods, a shape without axes stands for one element.
 *
 * {@snippet :
 * DeviceArray<float[]> matrix = queue.arrayFrom(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);
 * DeviceArray<int[]> counts = queue.zeros(ElementType.UINT, 256);
 * DeviceArray<float[]> points = queue.full(ElementType.FLOAT.vector(4), 0.5, 1000);
 * }
 */
public sealed interface ArrayFactory permits CommandQueueCore, ArrayMaker {
  /** Makes an array whose contents are undefined. */
  default <A> DeviceArray<A> createArray(ElementType<A> type, long... shape) {
    return ArrayMaker.of(this).undefined(type, shape);
  }

  /** Makes an array whose bytes are all 0. */
  default <A> DeviceArray<A> zeros(ElementType<A> type, long... shape) {
    return ArrayMaker.of(this).filled(type, null, shape);
  }

  /**
   * Makes an array whose elements all have one value.
   *
   * @param value a number, a {@link KernelValue} or a {@link Struct}, as for an array's fill
   */
  default <A> DeviceArray<A> full(ElementType<A> type, Object value, long... shape) {
    return ArrayMaker.of(this).filled(type, Checks.given(value, "value"), shape);
  }

  /** Makes an array that holds a copy of the host's numbers or structs. */
  default <A> DeviceArray<A> arrayFrom(ElementType<A> type, A host, long... shape) {
    return ArrayMaker.of(this).copyOf(type, HostElements.source(type, host), shape);
  }

  /** Makes an array that holds a copy of the segment's bytes, as they are. */
  default <A> DeviceArray<A> arrayFrom(ElementType<A> type, MemorySegment host, long... shape) {
    return ArrayMaker.of(this).copyOf(type, HostElements.of(host), shape);
  }

  /** Makes an array that holds a copy of the view's bytes, as they are. */
  default <A> DeviceArray<A> arrayFrom(ElementType<A> type, HostView host, long... shape) {
    return arrayFrom(type, host.segment(), shape);
  }

  /**
   * Makes an array from the buffer's position to its limit, which don't move. The buffer may have
   * either byte order. A {@link ByteBuffer} serves for any type, and its order counts too.
   */
  default <A> DeviceArray<A> arrayFrom(ElementType<A> type, java.nio.Buffer host, long... shape) {
    return ArrayMaker.of(this).copyOf(type, HostElements.of(type, host), shape);
  }

  /** Makes an array of {@code char} that holds a copy of the host's. */
  default DeviceArray<byte[]> arrayFrom(byte[] host, long... shape) {
    return arrayFrom(ElementType.CHAR, host, shape);
  }

  /** Makes an array of {@code char} from the buffer's position to its limit. */
  default DeviceArray<byte[]> arrayFrom(ByteBuffer host, long... shape) {
    return arrayFrom(ElementType.CHAR, host, shape);
  }

  /** Makes an array of {@code ushort} that holds a copy of the host's. */
  default DeviceArray<char[]> arrayFrom(char[] host, long... shape) {
    return arrayFrom(ElementType.USHORT_IN_CHARS, host, shape);
  }

  /** Makes an array of {@code ushort} from the buffer's position to its limit. */
  default DeviceArray<char[]> arrayFrom(CharBuffer host, long... shape) {
    return arrayFrom(ElementType.USHORT_IN_CHARS, host, shape);
  }

  /** Makes an array of {@code short} that holds a copy of the host's. */
  default DeviceArray<short[]> arrayFrom(short[] host, long... shape) {
    return arrayFrom(ElementType.SHORT, host, shape);
  }

  /** Makes an array of {@code short} from the buffer's position to its limit. */
  default DeviceArray<short[]> arrayFrom(ShortBuffer host, long... shape) {
    return arrayFrom(ElementType.SHORT, host, shape);
  }

  /** Makes an array of {@code int} that holds a copy of the host's. */
  default DeviceArray<int[]> arrayFrom(int[] host, long... shape) {
    return arrayFrom(ElementType.INT, host, shape);
  }

  /** Makes an array of {@code int} from the buffer's position to its limit. */
  default DeviceArray<int[]> arrayFrom(IntBuffer host, long... shape) {
    return arrayFrom(ElementType.INT, host, shape);
  }

  /** Makes an array of {@code long} that holds a copy of the host's. */
  default DeviceArray<long[]> arrayFrom(long[] host, long... shape) {
    return arrayFrom(ElementType.LONG, host, shape);
  }

  /** Makes an array of {@code long} from the buffer's position to its limit. */
  default DeviceArray<long[]> arrayFrom(LongBuffer host, long... shape) {
    return arrayFrom(ElementType.LONG, host, shape);
  }

  /** Makes an array of {@code float} that holds a copy of the host's. */
  default DeviceArray<float[]> arrayFrom(float[] host, long... shape) {
    return arrayFrom(ElementType.FLOAT, host, shape);
  }

  /** Makes an array of {@code float} from the buffer's position to its limit. */
  default DeviceArray<float[]> arrayFrom(FloatBuffer host, long... shape) {
    return arrayFrom(ElementType.FLOAT, host, shape);
  }

  /** Makes an array of {@code double} that holds a copy of the host's. */
  default DeviceArray<double[]> arrayFrom(double[] host, long... shape) {
    return arrayFrom(ElementType.DOUBLE, host, shape);
  }

  /** Makes an array of {@code double} from the buffer's position to its limit. */
  default DeviceArray<double[]> arrayFrom(DoubleBuffer host, long... shape) {
    return arrayFrom(ElementType.DOUBLE, host, shape);
  }
}
