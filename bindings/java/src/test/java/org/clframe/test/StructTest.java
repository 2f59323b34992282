package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.foreign.Arena;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.clframe.Buffer;
import org.clframe.DataType;
import org.clframe.ErrorCode;
import org.clframe.HostMemory;
import org.clframe.Kernel;
import org.clframe.KernelValue;
import org.clframe.Range;
import org.clframe.Struct;
import org.clframe.StructType;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class StructTest extends DeviceTest {
  private static final DataType FLOAT3 = DataType.FLOAT.vector(3);
  private static final StructType RAY =
      StructType.of(
          "Ray",
          FLOAT3.named("origin"),
          FLOAT3.named("direction"),
          FLOAT3.named("color"),
          DataType.FLOAT.vector(2).named("uv"),
          DataType.INT.named("depth"),
          DataType.INT.named("x"),
          DataType.INT.named("y"));
  private static final List<DataType> SCALARS =
      List.of(
          DataType.CHAR,
          DataType.UCHAR,
          DataType.SHORT,
          DataType.USHORT,
          DataType.INT,
          DataType.UINT,
          DataType.LONG,
          DataType.ULONG,
          DataType.FLOAT,
          DataType.DOUBLE);

  @Test
  @Tag("fake")
  void vectorsSetTheSizeAndAlignment() {
    assertEquals(80, RAY.size());
    assertEquals(16, RAY.layout().byteAlignment());
    assertEquals(56, RAY.layout().byteOffset(PathElement.groupElement("depth")));
  }

  @Test
  @Tag("fake")
  void viewsReadAndWriteFieldsInPlace() {
    StructType outer =
        StructType.of(
            "Outer",
            DataType.UCHAR.named("tag"),
            FLOAT3.array(2).named("pair"),
            RAY.array(2).named("rays"));
    MemorySegment memory = Arena.ofAuto().allocate(outer.layout(), 3);
    Struct second = outer.view(memory).get(1).set("tag", 200).set("pair", 1, 2, 3, 4, 5, 6);
    second.getStructs("rays").get(1).set("y", -7);
    assertEquals(200, second.getLong("tag"));
    assertEquals(5, second.getDouble("pair", 4));
    assertEquals(4f, memory.get(JAVA_FLOAT, outer.size() + 32));
    assertEquals(-7, memory.get(JAVA_INT, outer.size() + 48 + 80 + RAY.offsetOf("y")));

    assertThrows(IllegalArgumentException.class, () -> second.set("tag", 256));
    assertThrows(IllegalArgumentException.class, () -> second.set("tag", 1.5));
    assertThrows(IllegalArgumentException.class, () -> second.set("pair", 1, 2, 3));
    assertThrows(IllegalArgumentException.class, () -> second.set("tagg", 1));
    assertThrows(IllegalArgumentException.class, () -> outer.view(memory.asSlice(1)));
    assertThrows(IllegalArgumentException.class, () -> DataType.INT.named("a; int b"));
  }

  @Test
  @Tag("real")
  void structsReachAKernelByValueAndInBuffers() {
    Kernel step =
        kernel(
            RAY.declaration()
                + """
                kernel void step_rays(global Ray* rays, Ray change) {
                  global Ray* ray = rays + get_global_id(0);
                  ray->direction += change.direction;
                  ray->y += change.y;
                }
                """);
    HostMemory memory = keep(HostMemory.allocate(2 * RAY.size()));
    Struct last = RAY.view(memory.segment()).getLast().set("direction", 1, 2, 3).set("y", 40);
    Buffer rays = keep(context.bufferFrom(memory));
    Struct change = RAY.create().set("direction", 0, 0, 0.5).set("y", 1);
    step.launch(queue, Range.of(2), rays, change);
    step.launch(queue, Range.of(2), rays, KernelValue.ofStruct(change.segment()));
    queue.readBuffer(rays, memory);
    assertEquals(4, last.getDouble("direction", 2));
    assertEquals(42, last.getLong("y"));
  }

  @Test
  @Tag("real")
  void joinedDeclarationsMayRepeatAStructButNotItsName() {
    StructType small = StructType.of("Item", DataType.INT.named("x"));
    StructType same = StructType.of("Item", DataType.INT.named("x"));
    StructType large = StructType.of("Item", DataType.INT.vector(4).named("x"));
    StructType holder = StructType.of("Holder", same.array(2).named("items"));
    String source = "kernel void k(global int* out) { *out = sizeof(Holder); }";
    Buffer out = keep(context.createBuffer(4));
    kernel(small.declaration() + holder.declaration() + source).launch(queue, Range.of(1), out);
    assertArrayEquals(new int[] {8}, ints(out));
    Expect.failure(
        ErrorCode.BUILD_PROGRAM_FAILURE,
        () -> context.build(large.declaration() + holder.declaration() + source),
        "two different structs are named Item");
  }

  @Test
  @Tag("fake")
  void aStructThatCannotBeDeclaredStillHasALayout() {
    StructType other = StructType.of("Ray", DataType.INT.named("x"));
    StructType both = StructType.of("Both", RAY.named("a"), other.named("b"));
    assertEquals(80, both.offsetOf("b"));
    Expect.contains(
        assertThrows(IllegalArgumentException.class, both::declaration).getMessage(),
        "two different structs are named Ray");
    StructType reserved = StructType.of("S", DataType.INT.named("local"));
    assertEquals(4, reserved.size());
    Expect.contains(
        assertThrows(IllegalArgumentException.class, reserved::declaration).getMessage(),
        "'local'");
    StructType.Field x = DataType.INT.named("x");
    assertThrows(IllegalArgumentException.class, () -> StructType.of("S {", x));
    assertThrows(IllegalArgumentException.class, () -> StructType.of("S", x, x));
    assertThrows(IllegalArgumentException.class, () -> StructType.of("S"));
  }

  private StructType randomStruct(Random random, String name, int depth) {
    StructType.Field[] fields = new StructType.Field[1 + random.nextInt(6)];
    for (int i = 0; i < fields.length; i++) {
      DataType type = SCALARS.get(random.nextInt(SCALARS.size()));
      if (type == DataType.DOUBLE && !device.hasExtension("cl_khr_fp64")) {
        type = DataType.LONG;
      }
      int shape = random.nextInt(8);
      if (shape < 3) {
        type = type.vector(List.of(2, 3, 4, 8, 16).get(random.nextInt(5)));
      } else if (shape == 3 && depth < 2) {
        type = randomStruct(random, name + "_" + i, depth + 1);
      }
      while (random.nextInt(4) == 0) {
        type = type.array(1 + random.nextInt(3));
      }
      fields[i] = type.named("f" + i);
    }
    return StructType.of(name, fields);
  }

  @Test
  @Tag("real")
  void randomStructsHaveTheLayoutThatAKernelReports() {
    StringBuilder declarations = new StringBuilder();
    StringBuilder body = new StringBuilder();
    IntStream.Builder expected = IntStream.builder();
    for (int seed = 0; seed < 60; seed++) {
      StructType type = randomStruct(new Random(seed * 7919L), "S" + seed, 0);
      declarations.append(type.declaration());
      body.append("*out++ = sizeof(%s);\n".formatted(type));
      expected.add((int) type.size());
      for (StructType.Field field : type.fields()) {
        body.append("*out++ = __builtin_offsetof(%s, %s);\n".formatted(type, field.name()));
        expected.add((int) type.offsetOf(field.name()));
      }
    }
    int[] numbers = expected.build().toArray();
    Buffer out = keep(context.createBuffer(4L * numbers.length));
    kernel(declarations + "kernel void report(global int* out) {\n" + body + "}")
        .launch(queue, Range.of(1), out);
    assertArrayEquals(numbers, ints(out));
  }
}
