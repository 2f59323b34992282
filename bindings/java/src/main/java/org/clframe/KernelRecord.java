package org.clframe;

import java.lang.foreign.MemorySegment;
import java.util.AbstractList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.clframe.internal.Errors;

/**
 * The base of a struct, a union or a vector that {@code clframe-gen kernels} writes. It is a typed
 * view of bytes that have the device's layout, and can be a kernel's argument or the value of a
 * fill. Its protected members are stable, so a class that one release wrote works with later ones.
 */
public abstract class KernelRecord implements HostView {
  final ElementType<?> type;
  private final MemorySegment segment;

  /** A new value on the heap, all zeros. */
  protected KernelRecord(ElementType<?> type) {
    this(type, onHeap(type.size()));
  }

  /** The value in this memory, which has exactly the type's size. */
  protected KernelRecord(ElementType<?> type, MemorySegment memory) {
    if (Checks.given(memory, "memory").byteSize() != type.size()) {
      throw new IllegalArgumentException(
          "a %s has %d bytes, not %d".formatted(type, type.size(), memory.byteSize()));
    }
    this.type = type;
    segment = memory;
  }

  @Override
  public final MemorySegment segment() {
    return segment;
  }

  /** The element type of a struct or a union, whose class {@code wrap} puts over its bytes. */
  protected static <R extends KernelRecord> ElementType<List<R>> elementType(
      String name, long size, Function<MemorySegment, R> wrap) {
    StructType bytes = StructType.of(name, DataType.UCHAR.array(size).named("bytes"));
    return ElementType.ofRecords(
        bytes,
        count -> new View<>(onHeap(size * count), size, wrap),
        records -> memoryOf(records, size));
  }

  /** The values in this memory, without a copy. Its size is a multiple of the type's. */
  protected static <R extends KernelRecord> List<R> view(
      ElementType<List<R>> type, MemorySegment memory, Function<MemorySegment, R> wrap) {
    if (memory.byteSize() % type.size() != 0) {
      throw new IllegalArgumentException(
          "%d bytes are no whole number of %s, which has %d"
              .formatted(memory.byteSize(), type, type.size()));
    }
    return new View<>(memory, type.size(), wrap);
  }

  /** Reads an integer of this scalar type. */
  protected final long getInteger(DataType scalar, long offset) {
    return scalar.scalar.toLong(scalar.scalar.load(segment, offset));
  }

  /** Reads a real of this scalar type. */
  protected final double getReal(DataType scalar, long offset) {
    return scalar.scalar.toDouble(scalar.scalar.load(segment, offset));
  }

  /** Writes an integer, which must be in the range of this scalar type. */
  protected final void putInteger(DataType scalar, long offset, long value) {
    scalar.scalar.store(segment, offset, scalar.scalar.bits(value));
  }

  /** Writes a real, which must be in the range of this scalar type. */
  protected final void putReal(DataType scalar, long offset, double value) {
    scalar.scalar.store(segment, offset, scalar.scalar.bits(value));
  }

  /** Copies a struct, a union or a vector to this offset. */
  protected final void putRecord(KernelRecord value, long offset) {
    MemorySegment source = Checks.given(value, "value").segment;
    MemorySegment.copy(source, 0, segment, offset, source.byteSize());
  }

  /** The items of a field that is an array, for {@link #describe}. */
  protected static List<?> items(int count, IntFunction<?> item) {
    return IntStream.range(0, count).mapToObj(item).toList();
  }

  /** Puts the value of each field under its name, in order. */
  protected abstract void describe(Map<String, Object> fields);

  private Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    describe(fields);
    return fields;
  }

  /** Whether both have one class and equal fields. Padding does not count. */
  @Override
  public final boolean equals(Object other) {
    return other instanceof KernelRecord that
        && getClass() == that.getClass()
        && fields().equals(that.fields());
  }

  @Override
  public final int hashCode() {
    return fields().hashCode();
  }

  /** Its class and its fields, such as {@code Body{mass=2.0}}. */
  @Override
  public final String toString() {
    return getClass().getSimpleName() + fields();
  }

  /** Whether the list's values follow each other in one memory. */
  static boolean isView(List<?> records) {
    return records instanceof View;
  }

  private static MemorySegment onHeap(long size) {
    long[] words = new long[Math.toIntExact(Math.ceilDiv(size, Long.BYTES))];
    return MemorySegment.ofArray(words).asSlice(0, size);
  }

  /** Returns the memory of a view, and a copy for any other list. */
  private static MemorySegment memoryOf(List<? extends KernelRecord> records, long size) {
    if (records instanceof View<?> view) {
      return view.memory;
    }
    MemorySegment copy = onHeap(size * records.size());
    long offset = 0;
    for (KernelRecord each : records) {
      if (each == null) {
        throw Errors.invalidArgument("element " + offset / size + " of the list is null");
      }
      ReadOrder.awaitReadsInto(each.segment, null, null);
      MemorySegment.copy(each.segment, 0, copy, offset, size);
      offset += size;
    }
    return copy;
  }

  private static final class View<R extends KernelRecord> extends AbstractList<R>
      implements RandomAccess {
    private final MemorySegment memory;
    private final long stride;
    private final int count;
    private final Function<MemorySegment, R> wrap;

    View(MemorySegment memory, long stride, Function<MemorySegment, R> wrap) {
      this.memory = memory;
      this.stride = stride;
      this.wrap = wrap;
      count = Math.toIntExact(memory.byteSize() / stride);
    }

    @Override
    public R get(int index) {
      return wrap.apply(memory.asSlice(Objects.checkIndex(index, count) * stride, stride));
    }

    @Override
    public int size() {
      return count;
    }
  }
}
