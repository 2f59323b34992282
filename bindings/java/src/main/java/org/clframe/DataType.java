package org.clframe;

import java.lang.foreign.MemoryLayout;
import java.util.stream.LongStream;
import org.clframe.abi.Abi;
import org.clframe.internal.Layouts;

/** A type of OpenCL C that a struct can hold: a scalar, a vector, a struct, or an array of one. */
public sealed class DataType permits StructType {
  /** {@code char}. */
  public static final DataType CHAR = new DataType(Scalar.CHAR);

  /** {@code uchar}. */
  public static final DataType UCHAR = new DataType(Scalar.UCHAR);

  /** {@code short}. */
  public static final DataType SHORT = new DataType(Scalar.SHORT);

  /** {@code ushort}. */
  public static final DataType USHORT = new DataType(Scalar.USHORT);

  /** {@code int}. */
  public static final DataType INT = new DataType(Scalar.INT);

  /** {@code uint}. */
  public static final DataType UINT = new DataType(Scalar.UINT);

  /** {@code long}. */
  public static final DataType LONG = new DataType(Scalar.LONG);

  /** {@code ulong}. */
  public static final DataType ULONG = new DataType(Scalar.ULONG);

  /** {@code half}. */
  public static final DataType HALF = new DataType(Scalar.HALF);

  /** {@code float}. */
  public static final DataType FLOAT = new DataType(Scalar.FLOAT);

  /** {@code double}. */
  public static final DataType DOUBLE = new DataType(Scalar.DOUBLE);

  /** The type of its numbers; null for a struct, or an array of them. */
  final Scalar scalar;

  /** The lanes of its vectors; 1 if it has none. */
  final int lanes;

  /** Null unless it is an array. */
  private final DataType element;

  private final String name;
  private final String dimensions;
  private final MemoryLayout layout;

  private DataType(Scalar scalar) {
    this(scalar, 1, scalar.toString(), scalar.layout);
  }

  DataType(Scalar scalar, int lanes, String name, MemoryLayout layout) {
    this.scalar = scalar;
    this.lanes = lanes;
    this.name = name;
    this.layout = layout;
    element = null;
    dimensions = "";
  }

  private DataType(DataType element, long length) {
    this.element = element;
    scalar = element.scalar;
    lanes = element.lanes;
    name = element.name;
    dimensions = "[" + length + "]" + element.dimensions;
    layout = MemoryLayout.sequenceLayout(length, element.layout);
  }

  /** A vector of 2, 3, 4, 8 or 16 of this scalar. In its layout, the lanes are the sequence "s". */
  public final DataType vector(int lanes) {
    if (scalar == null || this.lanes != 1 || element != null) {
      throw new IllegalArgumentException("there is no vector of " + this);
    }
    Scalar.checkLanes(lanes);
    String vector = name + lanes;
    return new DataType(
        scalar, lanes, vector, Layouts.vector(vector, layout, lanes, scalar.vectorSize(lanes)));
  }

  /** An array of this type. */
  public final DataType array(long length) {
    if (length < 1) {
      throw new IllegalArgumentException("an array can't have " + length + " elements");
    }
    return new DataType(this, length);
  }

  /** A field of this type, for {@link StructType#of}. */
  public final StructType.Field named(String name) {
    return new StructType.Field(name, this);
  }

  /** The layout that OpenCL C gives it. */
  public MemoryLayout layout() {
    return layout;
  }

  /** Its {@code sizeof}. */
  public final long size() {
    return layout.byteSize();
  }

  /** What is left without the arrays. */
  final DataType innermost() {
    return element == null ? this : element.innermost();
  }

  /** The lengths of its arrays, outermost first. */
  final LongStream lengths() {
    return element == null
        ? LongStream.empty()
        : LongStream.concat(LongStream.of(size() / element.size()), element.lengths());
  }

  /** The number by which {@code clf_struct_define} knows a type that is no array. */
  long code() {
    return scalar.code | (lanes == 1 ? 0 : lanes << Abi.CLF_ARG_COUNT_SHIFT);
  }

  final String declare(String variable) {
    return name + " " + variable + dimensions;
  }

  /** As OpenCL C spells it. */
  @Override
  public final String toString() {
    return name + dimensions;
  }
}
