package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.clf_span;

/** Unchecked access by address, for memory that a frame or the runtime keeps alive. */
public final class Memory {
  @SuppressWarnings("restricted")
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  private Memory() {}

  public static MemorySegment at(long address, long size) {
    return ALL.asSlice(address, size);
  }

  public static byte getByte(long address) {
    return ALL.get(JAVA_BYTE, address);
  }

  public static short getShort(long address) {
    return ALL.get(JAVA_SHORT_UNALIGNED, address);
  }

  public static int getInt(long address) {
    return ALL.get(JAVA_INT_UNALIGNED, address);
  }

  public static long getLong(long address) {
    return ALL.get(JAVA_LONG_UNALIGNED, address);
  }

  public static float getFloat(long address) {
    return ALL.get(JAVA_FLOAT_UNALIGNED, address);
  }

  public static double getDouble(long address) {
    return ALL.get(JAVA_DOUBLE_UNALIGNED, address);
  }

  public static void putByte(long address, byte value) {
    ALL.set(JAVA_BYTE, address, value);
  }

  public static void putShort(long address, short value) {
    ALL.set(JAVA_SHORT_UNALIGNED, address, value);
  }

  public static void putInt(long address, int value) {
    ALL.set(JAVA_INT_UNALIGNED, address, value);
  }

  public static void putLong(long address, long value) {
    ALL.set(JAVA_LONG_UNALIGNED, address, value);
  }

  public static void putFloat(long address, float value) {
    ALL.set(JAVA_FLOAT_UNALIGNED, address, value);
  }

  public static void putDouble(long address, double value) {
    ALL.set(JAVA_DOUBLE_UNALIGNED, address, value);
  }

  public static long spanData(long span) {
    return getLong(span + clf_span.DATA_OFFSET);
  }

  public static long spanCount(long span) {
    return getLong(span + clf_span.COUNT_OFFSET);
  }

  public static void putSpan(long span, MemorySegment bytes) {
    putLong(span + clf_span.DATA_OFFSET, bytes.address());
    putLong(span + clf_span.COUNT_OFFSET, bytes.byteSize());
  }

  public static byte[] getBytes(long span) {
    return at(spanData(span), spanCount(span)).toArray(JAVA_BYTE);
  }

  /** Returns the text of a {@code clf_span}. Malformed UTF-8 becomes U+FFFD. */
  public static String getText(long span) {
    return new String(getBytes(span), UTF_8);
  }

  /** Returns the text in a char array of a struct. The array has no NUL if the text fills it. */
  public static String getInlineText(long address, int capacity) {
    byte[] bytes = at(address, capacity).toArray(JAVA_BYTE);
    int length = 0;
    while (length < capacity && bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, UTF_8);
  }
}
