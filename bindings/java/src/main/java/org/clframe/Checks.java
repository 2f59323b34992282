package org.clframe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/** Refuses the arguments that would change their meaning on the way to the runtime. */
final class Checks {
  private Checks() {}

  static <T> T given(T value, String name) {
    return Objects.requireNonNull(value, name);
  }

  static long unsigned(long value, String name) {
    if (value < 0) {
      throw Errors.invalidArgument(name + " is negative: " + value);
    }
    return value;
  }

  static long unsigned(long value, int bits, String name) {
    if (unsigned(value, name) >> bits != 0) {
      throw Errors.invalidArgument(name + " does not fit " + bits + " bits: " + value);
    }
    return value;
  }

  /** Writes text into a zeroed array of a struct, leaving room for the final NUL. */
  static void putInlineText(long address, int capacity, String text, String name) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length >= capacity) {
      throw Errors.invalidArgument(name + " is longer than " + (capacity - 1) + " bytes");
    }
    Memory.at(address, capacity).copyFrom(MemorySegment.ofArray(bytes));
  }

  /**
   * Returns the buffer's memory from its position to its limit. Typed buffers must have the native
   * byte order; a byte buffer's order does not matter, since it says nothing about its bytes.
   */
  static MemorySegment segment(java.nio.Buffer buffer) {
    ByteOrder order = order(buffer);
    if (order != ByteOrder.nativeOrder()) {
      throw Errors.invalidArgument(
          "the NIO buffer's byte order is " + order + "; use order(ByteOrder.nativeOrder())");
    }
    return MemorySegment.ofBuffer(buffer);
  }

  /** The byte order of a typed buffer's numbers, or the native one for a byte buffer. */
  static ByteOrder order(java.nio.Buffer buffer) {
    return switch (buffer) {
      case CharBuffer chars -> chars.order();
      case ShortBuffer shorts -> shorts.order();
      case IntBuffer ints -> ints.order();
      case LongBuffer longs -> longs.order();
      case FloatBuffer floats -> floats.order();
      case DoubleBuffer doubles -> doubles.order();
      default -> ByteOrder.nativeOrder();
    };
  }
}
