package org.clframe;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import org.clframe.internal.Errors;

/**
 * The elements of a {@link DeviceArray} in the host's reach, until this is closed. Its accessors
 * work on any thread. An index has one number for each axis, and one more for the lane of a vector
 * or the part of a complex number.
 *
 * {@snippet :
 * DeviceArray<float[]> matrix = queue.zeros(ElementType.FLOAT, 2, 3);
 * try (ArrayMapping<float[]> mapped = matrix.map()) {
 *   mapped.setDouble(0.5, 1, 2);
 * }
 * }
 *
 * @param <A> the Java type that holds the elements on the host
 */
public final class ArrayMapping<A> implements HostView, AutoCloseable {
  private final Mapping mapping;
  private final ElementType<A> type;
  private final long[] shape;

  ArrayMapping(Mapping mapping, ElementType<A> type, long[] shape) {
    this.mapping = mapping;
    this.type = type;
    this.shape = shape;
  }

  /** The type of the elements. */
  public ElementType<A> elementType() {
    return type;
  }

  /** The length of each axis, outermost first. */
  public long[] shape() {
    return shape.clone();
  }

  /** The layout of the segment, with a sequence for each axis. It gives var handles for loops. */
  public MemoryLayout layout() {
    MemoryLayout layout = type.layout();
    for (int axis = shape.length - 1; axis >= 0; axis--) {
      layout = MemoryLayout.sequenceLayout(shape[axis], layout);
    }
    return layout;
  }

  /** The mapping of the bytes, which has the event of the map command and can unmap with one. */
  public Mapping mapping() {
    return mapping;
  }

  /** As {@link Mapping#segment}. */
  @Override
  public MemorySegment segment() {
    return mapping.segment();
  }

  /** As {@link Mapping#confinedSegment}, which makes closing much cheaper. */
  public MemorySegment confinedSegment() {
    return mapping.confinedSegment();
  }

  /** Copies all elements into a new Java array. */
  public A toArray() {
    return mapping.withBytes(
        bytes -> {
          A host = type.create(bytes.byteSize());
          type.memoryOf(host).copyFrom(bytes);
          return host;
        });
  }

  /** Sets all elements from a Java array of exactly their size. */
  public void copyFrom(A host) {
    MemorySegment source = type.memoryOf(host);
    ReadOrder.awaitReadsInto(source, null, null);
    mapping.withBytes(
        bytes -> {
          if (source.byteSize() != bytes.byteSize()) {
            throw Errors.invalidArgument(
                "the mapping has %d bytes, but the host's array has %d"
                    .formatted(bytes.byteSize(), source.byteSize()));
          }
          return writable(bytes).copyFrom(source);
        });
  }

  /** One integer. One of an unsigned type below 64 bits is never negative. */
  public long getLong(long... index) {
    return scalar().toLong(load(index));
  }

  /** One number of any type. */
  public double getDouble(long... index) {
    return scalar().toDouble(load(index));
  }

  /** Sets one number to an integer, which must be in the range of its type. */
  public void setLong(long value, long... index) {
    store(scalar().bits(value), index);
  }

  /** Sets one {@code half}, {@code float} or {@code double}. */
  public void setDouble(double value, long... index) {
    store(scalar().bits(value), index);
  }

  /** Unmaps, as {@link Mapping#close} does. */
  @Override
  public void close() {
    mapping.close();
  }

  @Override
  public String toString() {
    return "ArrayMapping[" + type + ", shape " + Arrays.toString(shape) + "]";
  }

  private Scalar scalar() {
    if (type.data.scalar == null) {
      throw new IllegalArgumentException(
          type + " is a struct; use its StructType's view() of the segment");
    }
    return type.data.scalar;
  }

  private long load(long[] index) {
    long offset = offsetOf(index);
    return mapping.withBytes(bytes -> scalar().load(bytes, offset));
  }

  private void store(long bits, long[] index) {
    long offset = offsetOf(index);
    mapping.withBytes(
        bytes -> {
          scalar().store(writable(bytes), offset, bits);
          return null;
        });
  }

  private static MemorySegment writable(MemorySegment bytes) {
    if (bytes.isReadOnly()) {
      throw Errors.invalidArgument("the array was not mapped for writing");
    }
    return bytes;
  }

  private long offsetOf(long[] index) {
    int lanes = type.data.lanes;
    int needed = shape.length + (lanes > 1 ? 1 : 0);
    if (index.length != needed) {
      throw new IllegalArgumentException(
          "an index into %s has %d numbers, not %d".formatted(this, needed, index.length));
    }
    long element = 0;
    for (int axis = 0; axis < shape.length; axis++) {
      element = element * shape[axis] + Objects.checkIndex(index[axis], shape[axis]);
    }
    long lane = lanes > 1 ? Objects.checkIndex(index[shape.length], lanes) : 0;
    return element * type.size() + lane * scalar().size();
  }
}
