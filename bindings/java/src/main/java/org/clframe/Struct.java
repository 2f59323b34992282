package org.clframe;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToLongFunction;

/**
 * One struct of a {@link StructType}, in memory of its own or in an array. It can be a kernel
 * argument. The numbers of a vector or an array are counted from 0, in the order of memory.
 */
public final class Struct implements HostView {
  private final StructType type;
  private final MemorySegment segment;

  Struct(StructType type, MemorySegment segment) {
    this.type = type;
    this.segment = segment;
  }

  /** Its type. */
  public StructType type() {
    return type;
  }

  @Override
  public MemorySegment segment() {
    return segment;
  }

  /** Sets every number of a field, and returns this struct. Integers suit any field they fit. */
  public Struct set(String field, long... numbers) {
    Numbers target = numbers(field);
    return target.store(numbers.length, index -> target.scalar().bits(numbers[index]));
  }

  /** As {@link #set(String, long...)}, but a negative {@code int} gives a {@code uint} its bits. */
  public Struct set(String field, int... numbers) {
    Numbers target = numbers(field);
    return target.store(
        numbers.length, index -> target.scalar().bits(numbers[index], Integer.BYTES));
  }

  /**
   * As {@link #set(String, long...)}, but a negative {@code short} gives a {@code ushort} its bits.
   */
  public Struct set(String field, short... numbers) {
    Numbers target = numbers(field);
    return target.store(numbers.length, index -> target.scalar().bits(numbers[index], Short.BYTES));
  }

  /**
   * As {@link #set(String, long...)}, but a negative {@code byte} gives a {@code uchar} its bits.
   */
  public Struct set(String field, byte... numbers) {
    Numbers target = numbers(field);
    return target.store(numbers.length, index -> target.scalar().bits(numbers[index], Byte.BYTES));
  }

  /** Sets every number of a field of reals, and returns this struct. */
  public Struct set(String field, double... numbers) {
    Numbers target = numbers(field);
    return target.store(numbers.length, index -> target.scalar().bits(numbers[index]));
  }

  /** The first or only number of a field of integers. */
  public long getLong(String field) {
    return getLong(field, 0);
  }

  /** One number of a field of integers. */
  public long getLong(String field, long index) {
    Numbers source = numbers(field);
    return source.scalar().toLong(source.load(index));
  }

  /** The first or only number of a field. */
  public double getDouble(String field) {
    return getDouble(field, 0);
  }

  /** One number of a field. */
  public double getDouble(String field, long index) {
    Numbers source = numbers(field);
    return source.scalar().toDouble(source.load(index));
  }

  /** A field that is a struct, without a copy. */
  public Struct getStruct(String field) {
    return getStructs(field).getFirst();
  }

  /** A field that is an array of structs, without a copy. */
  public List<Struct> getStructs(String field) {
    StructType.Member member = type.member(field);
    if (!(member.type().innermost() instanceof StructType inner)) {
      throw new IllegalArgumentException(member.type().declare(field) + " is not a struct");
    }
    return inner.view(segment.asSlice(member.offset(), member.type().size()));
  }

  private Numbers numbers(String field) {
    StructType.Member member = type.member(field);
    if (member.type().scalar == null) {
      throw new IllegalArgumentException(member.type().declare(field) + " holds no numbers");
    }
    return new Numbers(field, member);
  }

  /** The numbers of one field, without the lanes that only pad. */
  private final class Numbers {
    private final String name;
    private final DataType field;
    private final long start;
    private final long stride;

    Numbers(String name, StructType.Member member) {
      this.name = name;
      field = member.type();
      start = member.offset();
      stride = field.innermost().size();
    }

    Scalar scalar() {
      return field.scalar;
    }

    long load(long index) {
      return scalar().load(segment, offset(Objects.checkIndex(index, count())));
    }

    Struct store(int given, IntToLongFunction bits) {
      if (given != count()) {
        throw new IllegalArgumentException(
            field.declare(name) + " has " + count() + " numbers, not " + given);
      }
      for (int index = 0; index < given; index++) {
        scalar().store(segment, offset(index), bits.applyAsLong(index));
      }
      return Struct.this;
    }

    private long count() {
      return field.size() / stride * field.lanes;
    }

    private long offset(long index) {
      return start + index / field.lanes * stride + index % field.lanes * scalar().size();
    }
  }
}
