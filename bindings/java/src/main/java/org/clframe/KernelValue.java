package org.clframe;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.StringJoiner;
import java.util.function.IntToLongFunction;
import org.clframe.abi.Abi;
import org.clframe.internal.LaunchRecord;

/**
 * An immutable kernel argument, or pattern for a fill, with an explicit OpenCL C type. One number
 * gives a scalar, and 2, 3, 4, 8 or 16 give a vector. A number that is out of range is an {@link
 * IllegalArgumentException}.
 *
 * {@snippet :
 * Kernel move = context.build("kernel void move(uint steps, float3 by) {}").createKernel("move");
 * move.launch(queue, Range.of(64), KernelValue.ofUint(7), KernelValue.ofFloat(0, 1, 0));
 * }
 */
public final class KernelValue {
  /** Null for a struct. */
  private final Scalar scalar;

  private final int lanes;
  private final byte[] bytes;

  private KernelValue(Scalar scalar, int lanes, byte[] bytes) {
    this.scalar = scalar;
    this.lanes = lanes;
    this.bytes = bytes;
  }

  /** One {@code char}, or a vector of them. */
  public static KernelValue ofChar(long... lanes) {
    return of(Scalar.CHAR, lanes);
  }

  /** One {@code uchar}, or a vector of them. */
  public static KernelValue ofUchar(long... lanes) {
    return of(Scalar.UCHAR, lanes);
  }

  /** One {@code uchar}, or a vector of them. A negative {@code byte} stands for its 8 bits. */
  public static KernelValue ofUchar(byte... lanes) {
    return of(Scalar.UCHAR, lanes.length, lane -> Scalar.UCHAR.bits(lanes[lane], Byte.BYTES));
  }

  /** One {@code short}, or a vector of them. */
  public static KernelValue ofShort(long... lanes) {
    return of(Scalar.SHORT, lanes);
  }

  /** One {@code ushort}, or a vector of them. */
  public static KernelValue ofUshort(long... lanes) {
    return of(Scalar.USHORT, lanes);
  }

  /** One {@code ushort}, or a vector of them. A negative {@code short} stands for its 16 bits. */
  public static KernelValue ofUshort(short... lanes) {
    return of(Scalar.USHORT, lanes.length, lane -> Scalar.USHORT.bits(lanes[lane], Short.BYTES));
  }

  /**
   * One {@code ushort}, or a vector of them. A {@code byte} is narrower, so it must not be
   * negative.
   */
  public static KernelValue ofUshort(byte... lanes) {
    return of(Scalar.USHORT, lanes.length, lane -> Scalar.USHORT.bits(lanes[lane], Byte.BYTES));
  }

  /** One {@code int}, or a vector of them. */
  public static KernelValue ofInt(long... lanes) {
    return of(Scalar.INT, lanes);
  }

  /** One {@code uint}, or a vector of them. */
  public static KernelValue ofUint(long... lanes) {
    return of(Scalar.UINT, lanes);
  }

  /** One {@code uint}, or a vector of them. A negative {@code int} stands for its 32 bits. */
  public static KernelValue ofUint(int... lanes) {
    return of(Scalar.UINT, lanes.length, lane -> Scalar.UINT.bits(lanes[lane], Integer.BYTES));
  }

  /**
   * One {@code uint}, or a vector of them. A {@code short} is narrower, so it must not be negative.
   */
  public static KernelValue ofUint(short... lanes) {
    return of(Scalar.UINT, lanes.length, lane -> Scalar.UINT.bits(lanes[lane], Short.BYTES));
  }

  /** One {@code long}, or a vector of them. */
  public static KernelValue ofLong(long... lanes) {
    return of(Scalar.LONG, lanes);
  }

  /** One {@code ulong}, or a vector of them. A negative number stands for its 64 bits. */
  public static KernelValue ofUlong(long... lanes) {
    return of(Scalar.ULONG, lanes);
  }

  /** One {@code half}, or a vector of them. */
  public static KernelValue ofHalf(double... lanes) {
    return of(Scalar.HALF, lanes);
  }

  /** One {@code float}, or a vector of them. */
  public static KernelValue ofFloat(double... lanes) {
    return of(Scalar.FLOAT, lanes);
  }

  /** One {@code double}, or a vector of them. */
  public static KernelValue ofDouble(double... lanes) {
    return of(Scalar.DOUBLE, lanes);
  }

  /** A struct with a copy of these bytes. A {@link Struct} is an argument as it is. */
  public static KernelValue ofStruct(MemorySegment bytes) {
    return new KernelValue(null, 0, bytes.toArray(JAVA_BYTE));
  }

  private static KernelValue of(Scalar scalar, long[] lanes) {
    return of(scalar, lanes.length, lane -> scalar.bits(lanes[lane]));
  }

  private static KernelValue of(Scalar scalar, double[] lanes) {
    return of(scalar, lanes.length, lane -> scalar.bits(lanes[lane]));
  }

  private static KernelValue of(Scalar scalar, int lanes, IntToLongFunction bits) {
    if (lanes != 1) {
      Scalar.checkLanes(lanes);
    }
    byte[] bytes = new byte[(int) scalar.vectorSize(lanes)];
    for (int lane = 0; lane < lanes; lane++) {
      scalar.store(MemorySegment.ofArray(bytes), lane * scalar.size(), bits.applyAsLong(lane));
    }
    return new KernelValue(scalar, lanes, bytes);
  }

  /** The bytes as a kernel sees them. */
  public byte[] toByteArray() {
    return bytes.clone();
  }

  void writeTo(LaunchRecord record, int position) {
    MemorySegment memory = MemorySegment.ofArray(bytes);
    if (scalar == null) {
      Arguments.putStruct(record, position, memory);
    } else if (lanes == 1) {
      record.put(position, scalar.code, scalar.load(memory, 0));
    } else {
      record.put(position, scalar.code | lanes << Abi.CLF_ARG_COUNT_SHIFT, memory);
    }
  }

  /** Puts a vector's or a struct's bytes in the call's frame. */
  FillValue encode(Call call) {
    if (lanes == 1) {
      return new FillValue(scalar.code, scalar.load(MemorySegment.ofArray(bytes), 0));
    }
    int type =
        scalar == null
            ? Arguments.structType(bytes.length)
            : scalar.code | lanes << Abi.CLF_ARG_COUNT_SHIFT;
    return new FillValue(type, call.bytes(bytes).address());
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof KernelValue that
        && scalar == that.scalar
        && lanes == that.lanes
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  /** As OpenCL C would write it, such as {@code (float2)(1.0, 2.0)}. */
  @Override
  public String toString() {
    if (scalar == null) {
      return "struct of " + bytes.length + " bytes";
    }
    StringJoiner shown =
        new StringJoiner(", ", "(" + scalar + (lanes == 1 ? "" : lanes) + ")(", ")");
    for (int lane = 0; lane < lanes; lane++) {
      shown.add(scalar.show(scalar.load(MemorySegment.ofArray(bytes), lane * scalar.size())));
    }
    return shown.toString();
  }
}
