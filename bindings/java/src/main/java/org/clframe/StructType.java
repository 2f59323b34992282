package org.clframe;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.stream.LongStream;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_span;
import org.clframe.abi.clf_struct_layout;
import org.clframe.internal.Errors;
import org.clframe.internal.Layouts;
import org.clframe.internal.Memory;

/**
 * A struct that is declared once, for both Java and OpenCL C.
 *
 * {@snippet :
 * StructType sphere = StructType.of("Sphere",
 *     DataType.FLOAT.vector(3).named("center"), DataType.FLOAT.named("radius"));
 * Program program = context.build(sphere.declaration() + SOURCE);
 * HostMemory memory = HostMemory.allocate(100 * sphere.size());
 * sphere.view(memory.segment()).get(7).set("center", 0, 1, 0).set("radius", 0.5);
 * }
 */
public final class StructType extends DataType {
  /**
   * A member of a struct.
   *
   * @param name a C identifier
   * @param type its type
   */
  public record Field(String name, DataType type) {
    /** Refuses a name that is no C identifier. */
    public Field {
      if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
        throw new IllegalArgumentException("'" + name + "' is not a C identifier");
      }
      Objects.requireNonNull(type, "type");
    }
  }

  record Member(DataType type, long offset) {}

  private final List<Field> fields;
  private final Map<String, Member> members = new HashMap<>();
  private final long code;

  private StructType(
      String name, List<Field> fields, StructLayout layout, long[] offsets, long code) {
    super(null, 1, name, layout);
    this.fields = fields;
    this.code = code;
    for (int i = 0; i < offsets.length; i++) {
      members.put(fields.get(i).name, new Member(fields.get(i).type, offsets[i]));
    }
  }

  /** A struct with these fields, each at the next offset that its alignment allows. */
  public static StructType of(String name, Field... fields) {
    List<Field> all = List.of(fields);
    try (Call call = Call.open()) {
      MemorySegment made = define(call, Objects.requireNonNull(name, "name"), all);
      long[] offsets =
          Results.longs(
              made.address() + clf_struct_layout.OFFSETS_OFFSET, Long.BYTES, Memory::getLong);
      Layouts.Field[] placed = new Layouts.Field[offsets.length];
      Arrays.setAll(
          placed, i -> Layouts.field(all.get(i).name, offsets[i], all.get(i).type.layout()));
      StructLayout layout =
          Layouts.record(
              name, clf_struct_layout.size(made), clf_struct_layout.alignment(made), placed);
      return new StructType(name, all, layout, offsets, clf_struct_layout.type(made));
    } catch (OpenCLException failure) {
      throw asIllegalArgument(failure);
    }
  }

  /** Returns a {@code clf_struct_layout} in the call's frame. */
  private static MemorySegment define(Call call, String name, List<Field> fields) {
    LongStream.Builder words = LongStream.builder();
    for (Field field : fields) {
      words.add(field.type.innermost().code()).add(field.type.lengths().count());
      field.type.lengths().forEach(words);
    }
    long[] types = words.build().toArray();
    MemorySegment text = call.text(name);
    MemorySegment result = call.allocate(clf_struct_layout.SIZE);
    call.check(
        Abi.clf_struct_define(
            call.frame(),
            text,
            text.byteSize(),
            call.list(
                fields, clf_span.SIZE, (at, field) -> Memory.putSpan(at, call.text(field.name))),
            fields.size(),
            call.list(types, Long.BYTES, Memory::putLong),
            types.length,
            /* allow_reserved_names= */ 1,
            result));
    return result;
  }

  private static RuntimeException asIllegalArgument(OpenCLException failure) {
    return failure.code() == ErrorCode.INVALID_ARGUMENT
        ? new IllegalArgumentException(failure.getMessage())
        : failure;
  }

  @Override
  long code() {
    return code;
  }

  /** The fields, in order. */
  public List<Field> fields() {
    return fields;
  }

  @Override
  public StructLayout layout() {
    return (StructLayout) super.layout();
  }

  /** Where a field starts, in bytes. */
  public long offsetOf(String field) {
    return member(field).offset;
  }

  Member member(String field) {
    Member member = members.get(field);
    if (member == null) {
      throw new IllegalArgumentException(
          "struct "
              + this
              + " has no "
              + field
              + ", only "
              + fields.stream().map(Field::name).toList());
    }
    return member;
  }

  /**
   * OpenCL C source with the typedef of this struct, after those of the structs inside it. Several
   * declarations can be joined, but two different structs of one name then fail the build.
   *
   * @throws IllegalArgumentException if two of these structs differ but have one name, or if a name
   *     is a keyword of OpenCL C
   */
  public String declaration() {
    try (Call call = Call.open()) {
      MemorySegment result = call.allocate(clf_span.SIZE);
      call.check(Abi.clf_struct_declaration(call.frame(), code, result));
      return Memory.getText(result.address());
    } catch (OpenCLException failure) {
      throw asIllegalArgument(failure);
    }
  }

  /** A new struct on the heap, all zeros. */
  public Struct create() {
    return new Struct(this, onHeap(1));
  }

  /** New structs on the heap, all zeros, which follow each other in one memory. */
  public List<Struct> create(int count) {
    return view(onHeap(count));
  }

  private MemorySegment onHeap(int count) {
    if (count < 0) {
      throw new IllegalArgumentException("the count of structs is negative: " + count);
    }
    long size = Math.multiplyExact(size(), count);
    long[] words = new long[Math.toIntExact(Math.ceilDiv(size, Long.BYTES))];
    return MemorySegment.ofArray(words).asSlice(0, size);
  }

  /** The structs in this memory, without a copy. Its size is a multiple of the struct's. */
  public List<Struct> view(MemorySegment memory) {
    if (memory.byteSize() % size() != 0) {
      throw new IllegalArgumentException(
          "%d bytes are no whole number of %s, which has %d"
              .formatted(memory.byteSize(), this, size()));
    }
    return new View(this, memory, Math.toIntExact(memory.byteSize() / size()));
  }

  /** Whether the list is one from {@link #view}, whose structs follow each other in one memory. */
  static boolean isView(List<?> structs) {
    return structs instanceof View;
  }

  /** Returns the memory of a view, and a copy for any other list of structs of this type. */
  MemorySegment memoryOf(List<Struct> structs) {
    if (structs instanceof View view) {
      checkSame(view.type);
      return view.memory;
    }
    MemorySegment copy = onHeap(structs.size());
    long offset = 0;
    for (Struct struct : structs) {
      checkSame(struct.type());
      ReadOrder.awaitReadsInto(struct.segment(), null, null);
      MemorySegment.copy(struct.segment(), 0, copy, offset, size());
      offset += size();
    }
    return copy;
  }

  private void checkSame(StructType given) {
    if (given.code != code) {
      throw Errors.invalidArgument(
          "the elements are of struct %s, but the list has another struct, %s"
              .formatted(this, given));
    }
  }

  private static final class View extends AbstractList<Struct> implements RandomAccess {
    private final StructType type;
    private final MemorySegment memory;
    private final int count;

    View(StructType type, MemorySegment memory, int count) {
      this.type = type;
      this.memory = memory;
      this.count = count;
    }

    @Override
    public Struct get(int index) {
      long size = type.size();
      return new Struct(type, memory.asSlice(Objects.checkIndex(index, count) * size, size));
    }

    @Override
    public int size() {
      return count;
    }
  }
}
