package org.clframe.internal;

import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SequenceLayout;
import java.lang.foreign.StructLayout;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;

/** Builds layouts from the sizes and offsets that a compiler has chosen. */
public final class Layouts {
  private Layouts() {}

  /** A named layout at an offset. */
  public record Field(long offset, MemoryLayout layout) {}

  public static Field field(String name, long offset, MemoryLayout layout) {
    return new Field(offset, layout.withName(name));
  }

  /** Returns the layout of an OpenCL vector. The fourth lane of a vector of three is padding. */
  public static GroupLayout vector(String name, MemoryLayout element, int lanes, long size) {
    return record(name, size, size, field("s", 0, MemoryLayout.sequenceLayout(lanes, element)));
  }

  /**
   * Returns the layout of a struct or a union. Consecutive fields at one offset become an anonymous
   * union. A layout can't describe a field that is less aligned than its type, so that becomes
   * plain bytes, nor one that overlaps in another way, so that is left out.
   */
  public static StructLayout record(String name, long size, long alignment, Field... fields) {
    List<MemoryLayout> members = new ArrayList<>();
    long end = 0;
    for (int next = 0; next < fields.length; ) {
      long offset = fields[next].offset;
      List<MemoryLayout> choices = new ArrayList<>();
      for (; next < fields.length && fields[next].offset == offset; next++) {
        choices.add(placed(fields[next], alignment));
      }
      if (offset >= end) {
        MemoryLayout member =
            choices.size() == 1
                ? choices.getFirst()
                : MemoryLayout.unionLayout(choices.toArray(MemoryLayout[]::new));
        pad(members, offset - end);
        members.add(member);
        end = offset + member.byteSize();
      }
    }
    pad(members, size - end);
    return MemoryLayout.structLayout(members.toArray(MemoryLayout[]::new))
        .withByteAlignment(alignment)
        .withName(name);
  }

  private static MemoryLayout placed(Field field, long recordAlignment) {
    long alignment = field.layout.byteAlignment();
    if (alignment <= recordAlignment && field.offset % alignment == 0) {
      return field.layout;
    }
    SequenceLayout bytes =
        MemoryLayout.sequenceLayout(field.layout.byteSize(), ValueLayout.JAVA_BYTE);
    return bytes.withName(field.layout.name().orElseThrow());
  }

  private static void pad(List<MemoryLayout> members, long size) {
    if (size > 0) {
      members.add(MemoryLayout.paddingLayout(size));
    }
  }
}
