package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.reflect.Method;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.clframe.raw.CL;
import org.clframe.raw.CLExtensions;
import org.clframe.raw.CLTypes;
import org.clframe.test.support.Fake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Compares the raw layer with what the C compiler reports. */
@Tag("fake")
class HeaderFactsTest {
  private static List<String[]> facts(String kind) throws IOException {
    List<String[]> facts =
        Files.readAllLines(Fake.LIBRARY.resolve("../../header-facts.tsv").normalize()).stream()
            .map(line -> line.split("\t"))
            .filter(fields -> fields[0].equals(kind))
            .toList();
    assertFalse(facts.isEmpty());
    return facts;
  }

  private static Object constant(String name) throws ReflectiveOperationException {
    return CL.class.getField(name).get(null);
  }

  private static MemoryLayout layout(String name) throws ReflectiveOperationException {
    try {
      return (MemoryLayout) CLTypes.class.getField(name).get(null);
    } catch (NoSuchFieldException struct) {
      return (MemoryLayout) Class.forName("org.clframe.raw." + name).getField("LAYOUT").get(null);
    }
  }

  @Test
  void integersHaveTheirValues() throws Exception {
    for (String[] fact : facts("integer")) {
      BigInteger value = new BigInteger(fact[2]);
      Object actual = constant(fact[1]);
      if (actual instanceof Integer bits) {
        assertTrue(value.bitLength() <= 32, fact[1]);
        assertEquals(value.intValue(), bits, fact[1]);
      } else {
        assertEquals(value.longValue(), actual, fact[1]);
      }
    }
    assertEquals(0xFFFF_FFFFL, constant("CL_DEVICE_TYPE_ALL"));
    assertEquals(1L, constant("CL_MEM_READ_WRITE"));
  }

  @Test
  void realsAndStringsHaveTheirValues() throws Exception {
    for (String[] fact : facts("real")) {
      double value = Double.parseDouble(fact[2].replace("inf", "Infinity").replace("nan", "NaN"));
      assertEquals(value, ((Number) constant(fact[1])).doubleValue(), fact[1]);
      assertEquals(fact[3].equals("4"), constant(fact[1]) instanceof Float, fact[1]);
    }
    for (String[] fact : facts("string")) {
      assertEquals(fact[2], constant(fact[1]));
    }
  }

  @Test
  void typesHaveTheirSizesAlignmentsAndOffsets() throws Exception {
    for (String[] fact : facts("scalar")) {
      assertEquals(Long.parseLong(fact[2]), layout(fact[1]).byteSize(), fact[1]);
    }
    for (String[] fact : facts("layout")) {
      assertEquals(Long.parseLong(fact[2]), layout(fact[1]).byteSize(), fact[1]);
      assertEquals(Long.parseLong(fact[3]), layout(fact[1]).byteAlignment(), fact[1]);
    }
    for (String[] fact : facts("field")) {
      long[] expected = {Long.parseLong(fact[3]), Long.parseLong(fact[4])};
      assertArrayEquals(expected, place((GroupLayout) layout(fact[1]), fact[2]), fact[2]);
    }
  }

  /** The offset and size of a field, which may be in an anonymous union; null if there is none. */
  private static long[] place(GroupLayout group, String field) {
    for (int i = 0; i < group.memberLayouts().size(); i++) {
      MemoryLayout member = group.memberLayouts().get(i);
      long offset = group.byteOffset(PathElement.groupElement(i));
      if (member.name().equals(Optional.of(field))) {
        return new long[] {offset, member.byteSize()};
      } else if (member.name().isEmpty()
          && member instanceof GroupLayout union
          && place(union, field) instanceof long[] inner) {
        return new long[] {offset + inner[0], inner[1]};
      }
    }
    return null;
  }

  @Test
  void everyFunctionIsBound() throws IOException {
    List<String> bound =
        Stream.of(CL.class, CLExtensions.class)
            .flatMap(type -> Arrays.stream(type.getMethods()))
            .map(Method::getName)
            .toList();
    for (String[] fact : facts("function")) {
      assertTrue(bound.contains(fact[1]), fact[1]);
    }
  }
}
