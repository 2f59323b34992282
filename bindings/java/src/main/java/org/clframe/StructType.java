package org.clframe;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.util.AbstractList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.RandomAccess;
import org.clframe.internal.Layouts;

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
      checkIdentifier(name);
      Objects.requireNonNull(type, "type");
    }
  }

  record Member(DataType type, long offset) {}

  private final List<Field> fields;
  private final Map<String, Member> members;

  private StructType(
      String name, List<Field> fields, Map<String, Member> members, StructLayout layout) {
    super(null, 1, name, layout);
    this.fields = fields;
    this.members = members;
  }

  /** A struct with these fields, each at the next offset that its alignment allows. */
  public static StructType of(String name, Field... fields) {
    checkIdentifier(name);
    if (fields.length == 0) {
      throw new IllegalArgumentException("struct " + name + " has no fields");
    }
    Map<String, Member> members = new HashMap<>();
    Layouts.Field[] placed = new Layouts.Field[fields.length];
    long end = 0;
    long alignment = 1;
    for (int i = 0; i < fields.length; i++) {
      DataType type = fields[i].type;
      long offset = alignUp(end, type.layout().byteAlignment());
      if (members.put(fields[i].name, new Member(type, offset)) != null) {
        throw new IllegalArgumentException("struct " + name + " has two of " + fields[i].name);
      }
      placed[i] = Layouts.field(fields[i].name, offset, type.layout());
      end = Math.addExact(offset, type.size());
      alignment = Math.max(alignment, type.layout().byteAlignment());
    }
    StructLayout layout = Layouts.record(name, alignUp(end, alignment), alignment, placed);
    return new StructType(name, List.of(fields), members, layout);
  }

  private static long alignUp(long offset, long alignment) {
    return Math.addExact(offset, alignment - 1) & -alignment;
  }

  private static void checkIdentifier(String name) {
    if (!name.matches("[A-Za-z_][A-Za-z0-9_]*")) {
      throw new IllegalArgumentException("'" + name + "' is not a C identifier");
    }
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

  /** OpenCL C source with the typedef of this struct, after those of the structs inside it. */
  public String declaration() {
    Map<String, String> typedefs = new LinkedHashMap<>();
    declareInto(typedefs);
    return String.join("", typedefs.values());
  }

  private void declareInto(Map<String, String> typedefs) {
    StringBuilder text = new StringBuilder("typedef struct {\n");
    for (Field field : fields) {
      if (field.type.innermost() instanceof StructType inner) {
        inner.declareInto(typedefs);
      }
      text.append("  ").append(field.type.declare(field.name)).append(";\n");
    }
    String typedef = text + "} " + this + ";\n";
    if (!typedefs.computeIfAbsent(toString(), _ -> typedef).equals(typedef)) {
      throw new IllegalArgumentException("two different structs are named " + this);
    }
  }

  /** A new struct on the heap, all zeros. */
  public Struct create() {
    long[] words = new long[Math.toIntExact(Math.ceilDiv(size(), Long.BYTES))];
    return new Struct(this, MemorySegment.ofArray(words).asSlice(0, size()));
  }

  /** The structs in this memory, without a copy. Its size is a multiple of the struct's. */
  public List<Struct> view(MemorySegment memory) {
    if (memory.byteSize() % size() != 0) {
      throw new IllegalArgumentException(
          "%d bytes are no whole number of %s, which has %d"
              .formatted(memory.byteSize(), this, size()));
    }
    int count = Math.toIntExact(memory.byteSize() / size());
    final class View extends AbstractList<Struct> implements RandomAccess {
      @Override
      public Struct get(int index) {
        long size = StructType.this.size();
        return new Struct(
            StructType.this, memory.asSlice(Objects.checkIndex(index, count) * size, size));
      }

      @Override
      public int size() {
        return count;
      }
    }
    return new View();
  }
}
