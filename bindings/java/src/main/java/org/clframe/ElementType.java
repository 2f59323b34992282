package org.clframe;

import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.clframe.abi.Abi;
import org.clframe.internal.Errors;
import org.clframe.internal.Memory;

/**
 * The type of a {@link DeviceArray}'s elements, and the Java type that holds them on the host.
 *
 * <p>An unsigned integer keeps its bits in the signed type of its width. A {@code half} is a short,
 * as {@link Float#floatToFloat16} gives it. The lanes of a vector, and the real and the imaginary
 * part of a complex number, follow each other in the Java array. A vector of three takes the room
 * of four.
 *
 * @param <A> a primitive array, such as {@code float[]}, or a list of structs
 */
public final class ElementType<A> {
  /** Makes Java arrays of one type, whose items have {@code width} bytes, and sees their memory. */
  private record Holder<A>(long width, IntFunction<A> create, Function<A, MemorySegment> memory) {}

  private static final Holder<byte[]> BYTES = new Holder<>(1, byte[]::new, MemorySegment::ofArray);
  private static final Holder<char[]> CHARS = new Holder<>(2, char[]::new, MemorySegment::ofArray);
  private static final Holder<short[]> SHORTS =
      new Holder<>(2, short[]::new, MemorySegment::ofArray);
  private static final Holder<int[]> INTS = new Holder<>(4, int[]::new, MemorySegment::ofArray);
  private static final Holder<long[]> LONGS = new Holder<>(8, long[]::new, MemorySegment::ofArray);
  private static final Holder<float[]> FLOATS =
      new Holder<>(4, float[]::new, MemorySegment::ofArray);
  private static final Holder<double[]> DOUBLES =
      new Holder<>(8, double[]::new, MemorySegment::ofArray);

  /** {@code char}. */
  public static final ElementType<byte[]> CHAR = new ElementType<>(DataType.CHAR, BYTES);

  /** {@code uchar}. */
  public static final ElementType<byte[]> UCHAR = new ElementType<>(DataType.UCHAR, BYTES);

  /** {@code short}. */
  public static final ElementType<short[]> SHORT = new ElementType<>(DataType.SHORT, SHORTS);

  /** {@code ushort}. */
  public static final ElementType<short[]> USHORT = new ElementType<>(DataType.USHORT, SHORTS);

  /** {@code int}. */
  public static final ElementType<int[]> INT = new ElementType<>(DataType.INT, INTS);

  /** {@code uint}. */
  public static final ElementType<int[]> UINT = new ElementType<>(DataType.UINT, INTS);

  /** {@code long}. */
  public static final ElementType<long[]> LONG = new ElementType<>(DataType.LONG, LONGS);

  /** {@code ulong}. */
  public static final ElementType<long[]> ULONG = new ElementType<>(DataType.ULONG, LONGS);

  /** {@code half}. */
  public static final ElementType<short[]> HALF = new ElementType<>(DataType.HALF, SHORTS);

  /** {@code float}. */
  public static final ElementType<float[]> FLOAT = new ElementType<>(DataType.FLOAT, FLOATS);

  /** {@code double}. */
  public static final ElementType<double[]> DOUBLE = new ElementType<>(DataType.DOUBLE, DOUBLES);

  /** A complex number of two floats, which kernels take as {@code float2}. */
  public static final ElementType<float[]> COMPLEX_FLOAT =
      new ElementType<>(
          Abi.CLF_ELEMENT_COMPLEX_FLOAT, "complex float", DataType.FLOAT.vector(2), FLOATS);

  /** A complex number of two doubles, which kernels take as {@code double2}. */
  public static final ElementType<double[]> COMPLEX_DOUBLE =
      new ElementType<>(
          Abi.CLF_ELEMENT_COMPLEX_DOUBLE, "complex double", DataType.DOUBLE.vector(2), DOUBLES);

  /** A byte that is 0 or 1, which kernels take as {@code bool}, {@code char} or {@code uchar}. */
  public static final ElementType<byte[]> BOOL =
      new ElementType<>(Abi.CLF_ELEMENT_BOOL, "bool", DataType.UCHAR, BYTES);

  /** {@code ushort}, for an array that was made from Java's chars. */
  static final ElementType<char[]> USHORT_IN_CHARS = new ElementType<>(DataType.USHORT, CHARS);

  /** The {@code clf_element_type}. */
  final long code;

  /** The type of OpenCL C that has the same layout. */
  final DataType data;

  private final String name;
  private final Holder<A> holder;

  private ElementType(DataType data, Holder<A> holder) {
    this(data.code(), data.toString(), data, holder);
  }

  private ElementType(long code, String name, DataType data, Holder<A> holder) {
    this.code = code;
    this.name = name;
    this.data = data;
    this.holder = holder;
  }

  /** A struct. On the host, its elements are a list such as {@link StructType#view} gives. */
  public static ElementType<List<Struct>> of(StructType struct) {
    return new ElementType<>(struct, new Holder<>(struct.size(), struct::create, struct::memoryOf));
  }

  /** A generated struct, which the runtime knows only as {@code bytes}. */
  static <A> ElementType<A> ofRecords(
      StructType bytes, IntFunction<A> create, Function<A, MemorySegment> memory) {
    return new ElementType<>(bytes, new Holder<>(bytes.size(), create, memory));
  }

  /** The type of an image's numbers. A packed format has one unsigned integer for each pixel. */
  public static ElementType<?> of(Image image) {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(Long.BYTES);
      call.check(
          Abi.clf_image_element_type(call.frame(), call.id(Checks.given(image, "image")), result));
      return ofCode(Memory.getLong(result.address()));
    }
  }

  /** The type with this {@code clf_element_type}, which is no struct's. */
  static ElementType<?> ofCode(long code) {
    int lanes = (int) (code >> Abi.CLF_ARG_COUNT_SHIFT);
    ElementType<?> number =
        Stream.of(
                CHAR,
                UCHAR,
                SHORT,
                USHORT,
                INT,
                UINT,
                LONG,
                ULONG,
                HALF,
                FLOAT,
                DOUBLE,
                COMPLEX_FLOAT,
                COMPLEX_DOUBLE,
                BOOL)
            .filter(type -> type.code == (code & Abi.CLF_ARG_CODE_MASK))
            .findFirst()
            .orElseThrow();
    return lanes == 0 ? number : number.vector(lanes);
  }

  /** A vector of 2, 3, 4, 8 or 16 of this scalar. */
  public ElementType<A> vector(int lanes) {
    if (code != data.code()) {
      throw new IllegalArgumentException("there is no vector of " + this);
    }
    return new ElementType<>(data.vector(lanes), holder);
  }

  /** The size of one element in bytes. */
  public long size() {
    return data.size();
  }

  /** The layout of one element. */
  public MemoryLayout layout() {
    return data.layout();
  }

  /** Returns a new Java array with room for so many bytes. */
  A create(long byteSize) {
    long length = byteSize / holder.width;
    if (length > Integer.MAX_VALUE - 8) {
      throw Errors.invalidArgument(
          byteSize + " bytes are too many for a Java array; use slices or a MemorySegment");
    }
    return holder.create.apply((int) length);
  }

  MemorySegment memoryOf(A host) {
    return holder.memory.apply(Checks.given(host, "host"));
  }

  /** The {@code CLF_ARG_} form of this type, in which a struct has only its size. */
  int argumentCode() {
    return data.scalar != null ? (int) code : Arguments.structType(size());
  }

  /** Whether both are the same type on the device, and the same Java type holds them. */
  boolean isHeldLike(ElementType<?> other) {
    return equals(other) && create(0).getClass() == other.create(0).getClass();
  }

  /** Its name, and the Java type if that is not the usual one. */
  String describe() {
    return holder == CHARS ? name + " in a char[]" : name;
  }

  /** Whether both are the same type on the device, whichever Java type holds them. */
  @Override
  public boolean equals(Object other) {
    return other instanceof ElementType<?> that && code == that.code;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(code);
  }

  /** Its name, such as {@code float4}. */
  @Override
  public String toString() {
    return name;
  }
}
