package org.clframe;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Locale;
import org.clframe.abi.Abi;

/** The scalar types of OpenCL C. A value's "bits" are its bytes at the low end of a long. */
enum Scalar {
  CHAR(Abi.CLF_ARG_CHAR, JAVA_BYTE, Byte.MIN_VALUE, Byte.MAX_VALUE),
  UCHAR(Abi.CLF_ARG_UCHAR, JAVA_BYTE, 0, 0xFF),
  SHORT(Abi.CLF_ARG_SHORT, JAVA_SHORT, Short.MIN_VALUE, Short.MAX_VALUE),
  USHORT(Abi.CLF_ARG_USHORT, JAVA_SHORT, 0, 0xFFFF),
  INT(Abi.CLF_ARG_INT, JAVA_INT, Integer.MIN_VALUE, Integer.MAX_VALUE),
  UINT(Abi.CLF_ARG_UINT, JAVA_INT, 0, 0xFFFFFFFFL),
  LONG(Abi.CLF_ARG_LONG, JAVA_LONG, Long.MIN_VALUE, Long.MAX_VALUE),
  /** Java has no wider type, so a negative long stands for the upper half of the range. */
  ULONG(Abi.CLF_ARG_ULONG, JAVA_LONG, Long.MIN_VALUE, Long.MAX_VALUE),
  HALF(Abi.CLF_ARG_HALF, JAVA_SHORT, 0, 0),
  FLOAT(Abi.CLF_ARG_FLOAT, JAVA_FLOAT, 0, 0),
  DOUBLE(Abi.CLF_ARG_DOUBLE, JAVA_DOUBLE, 0, 0);

  final int code;
  final ValueLayout layout;
  private final long min;
  private final long max;

  Scalar(int code, ValueLayout layout, long min, long max) {
    this.code = code;
    this.layout = layout;
    this.min = min;
    this.max = max;
  }

  static void checkLanes(int lanes) {
    if (lanes != 2 && lanes != 3 && lanes != 4 && lanes != 8 && lanes != 16) {
      throw new IllegalArgumentException("a vector has 2, 3, 4, 8 or 16 lanes, not " + lanes);
    }
  }

  /** A vector of three takes the room of four. */
  long vectorSize(int lanes) {
    return size() * (lanes == 3 ? 4 : lanes);
  }

  long size() {
    return layout.byteSize();
  }

  boolean isReal() {
    return min == max;
  }

  /**
   * The bits of a Java integer that has {@code width} bytes. Java has no unsigned types, so an
   * integer as wide as this type always fits.
   */
  long bits(long value, int width) {
    return !isReal() && width == size() ? value : bits(value);
  }

  long bits(long value) {
    if (isReal()) {
      return bits((double) value);
    } else if (value < min || value > max) {
      throw new IllegalArgumentException(value + " is out of range for " + this);
    }
    return value;
  }

  long bits(double value) {
    long bits =
        switch (this) {
          case HALF -> toHalf(value);
          case FLOAT -> Float.floatToRawIntBits((float) value);
          case DOUBLE -> Double.doubleToRawLongBits(value);
          default -> throw new IllegalArgumentException(value + " is a real, not a " + this);
        };
    if (Double.isFinite(value) && !Double.isFinite(toDouble(bits))) {
      throw new IllegalArgumentException(value + " is out of range for " + this);
    }
    return bits;
  }

  /**
   * Rounds once, to the nearest half. Java converts only a float to a half, and the nearest float
   * may be a tie that the double was not. So an inexact float is cut short and made odd instead.
   */
  private static short toHalf(double value) {
    float nearest = (float) value;
    int bits = Float.floatToRawIntBits(nearest);
    if (Float.isFinite(nearest) && nearest != value) {
      bits = (Math.abs(nearest) > Math.abs(value) ? bits - 1 : bits) | 1;
    }
    return Float.floatToFloat16(Float.intBitsToFloat(bits));
  }

  long toLong(long bits) {
    if (isReal()) {
      throw new IllegalArgumentException("a " + this + " is not an integer");
    }
    return min == 0 ? bits & max : bits;
  }

  double toDouble(long bits) {
    return switch (this) {
      case HALF -> Float.float16ToFloat((short) bits);
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case ULONG -> bits < 0 ? bits + 0x1p64 : bits;
      default -> toLong(bits);
    };
  }

  String show(long bits) {
    return switch (this) {
      case HALF, FLOAT -> Float.toString((float) toDouble(bits));
      case DOUBLE -> Double.toString(toDouble(bits));
      case ULONG -> Long.toUnsignedString(bits);
      default -> Long.toString(toLong(bits));
    };
  }

  /** The bits, sign-extended. */
  long load(MemorySegment memory, long offset) {
    return switch ((int) size()) {
      case 1 -> memory.get(JAVA_BYTE, offset);
      case 2 -> memory.get(JAVA_SHORT_UNALIGNED, offset);
      case 4 -> memory.get(JAVA_INT_UNALIGNED, offset);
      default -> memory.get(JAVA_LONG_UNALIGNED, offset);
    };
  }

  void store(MemorySegment memory, long offset, long bits) {
    switch ((int) size()) {
      case 1 -> memory.set(JAVA_BYTE, offset, (byte) bits);
      case 2 -> memory.set(JAVA_SHORT_UNALIGNED, offset, (short) bits);
      case 4 -> memory.set(JAVA_INT_UNALIGNED, offset, (int) bits);
      default -> memory.set(JAVA_LONG_UNALIGNED, offset, bits);
    }
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
