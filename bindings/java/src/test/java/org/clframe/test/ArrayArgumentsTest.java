package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.clframe.DataType;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.ErrorCode;
import org.clframe.Kernel;
import org.clframe.LocalArray;
import org.clframe.OpenCLException;
import org.clframe.Program;
import org.clframe.Range;
import org.clframe.StructType;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Arrays as kernel arguments. The expected outcomes are the rules of docs/arrays.md. */
@Tag("real")
class ArrayArgumentsTest extends DeviceTest {
  private static final List<String> PARAMETERS =
      List.of(
          ("char uchar short ushort int uint long ulong half float double uchar3 int4 float2 float3"
                  + " float4 double2 Pair Triple void real")
              .split(" "));

  /**
   * What the rules see of a type.
   *
   * @param kind "integer", "real", "struct" or "void"
   * @param width the bytes of one number, or of the struct
   */
  private record Traits(String kind, int width, int lanes) {
    static Traits of(String name) {
      Matcher parts = Pattern.compile("u?(\\D+)(\\d*)").matcher(name);
      parts.matches();
      int lanes = parts.group(2).isEmpty() ? 1 : Integer.parseInt(parts.group(2));
      return switch (parts.group(1)) {
        case "char", "bool" -> new Traits("integer", 1, lanes);
        case "short" -> new Traits("integer", 2, lanes);
        case "int" -> new Traits("integer", 4, lanes);
        case "long" -> new Traits("integer", 8, lanes);
        case "half" -> new Traits("real", 2, lanes);
        case "float", "real" -> new Traits("real", 4, lanes);
        case "double" -> new Traits("real", 8, lanes);
        case "complex float" -> new Traits("real", 4, 2);
        case "complex double" -> new Traits("real", 8, 2);
        case "Pair", "Other" -> new Traits("struct", 8, 1);
        case "Triple" -> new Traits("struct", 12, 1);
        case "void" -> new Traits("void", 1, 1);
        default -> throw new AssertionError(name);
      };
    }

    int size() {
      return width * (lanes == 3 ? 4 : lanes);
    }

    boolean takes(Traits given, long[] shape) {
      if (!kind.equals(given.kind) || width != given.width) {
        return kind.equals("void");
      }
      boolean fillsVectors = lanes == 3 ? shape[1] == 4 : shape[0] * shape[1] % lanes == 0;
      return lanes == given.lanes || given.lanes == 1 && fillsVectors;
    }
  }

  private static StructType struct(String name, DataType... members) {
    StructType.Field[] fields = new StructType.Field[members.length];
    Arrays.setAll(fields, i -> members[i].named("m" + i));
    return StructType.of(name, fields);
  }

  private static List<ElementType<?>> elementTypes() {
    List<ElementType<?>> types = new ArrayList<>();
    for (ElementType<?> scalar : DeviceArrayTest.SCALARS) {
      types.add(scalar);
      for (int lanes : new int[] {2, 3, 4, 8, 16}) {
        types.add(scalar.vector(lanes));
      }
    }
    types.addAll(List.of(ElementType.COMPLEX_FLOAT, ElementType.COMPLEX_DOUBLE, ElementType.BOOL));
    types.add(ElementType.of(struct("Pair", DataType.INT, DataType.FLOAT)));
    types.add(ElementType.of(struct("Other", DataType.LONG)));
    types.add(ElementType.of(struct("Triple", DataType.INT, DataType.INT, DataType.INT)));
    return types;
  }

  /** Each kernel copies the bytes of its second element, which the compiler finds. */
  private static String source(List<String> parameters) {
    StringBuilder source =
        new StringBuilder(
            """
            #ifdef cl_khr_fp64
            #pragma OPENCL EXTENSION cl_khr_fp64 : enable
            #endif
            typedef float real;
            typedef struct { int a; float b; } Pair;
            typedef struct { int a, b, c; } Triple;
            """);
    for (String type : parameters) {
      source.append(
          """
          kernel void take_%s(global const %1$s* p, global uchar* out) {
            out[get_global_id(0)] = ((global const uchar*)(%s + 1))[get_global_id(0)];
          }
          """
              .formatted(type, type.equals("void") ? "(global const uchar*)p" : "p"));
    }
    return source.toString();
  }

  @Test
  void everyElementTypeMeetsEveryParameterType() {
    boolean hasDoubles = device.extensions().contains("cl_khr_fp64");
    List<String> parameters =
        PARAMETERS.stream().filter(type -> hasDoubles || !type.startsWith("double")).toList();
    Program program = keep(context.build(source(parameters)));
    DeviceArray<byte[]> out = keep(queue.zeros(ElementType.UCHAR, 16));
    Random random = new Random(11);
    for (ElementType<?> type : elementTypes()) {
      for (long[] shape : new long[][] {{2, 4}, {3, 3}, {4, 3}}) {
        Traits given = Traits.of(type.toString());
        assertEquals(given.size(), type.size());
        byte[] bytes = new byte[(int) (shape[0] * shape[1] * given.size())];
        random.nextBytes(bytes);
        try (DeviceArray<?> array = queue.arrayFrom(type, MemorySegment.ofArray(bytes), shape)) {
          for (String parameter : parameters) {
            Traits wanted = Traits.of(parameter);
            Kernel kernel = program.kernel("take_" + parameter);
            int size = wanted.size();
            String cell = array + " for " + parameter + "*";
            try {
              kernel.launch(queue, Range.of(size).withLocalSize(1), array, out);
            } catch (OpenCLException refusal) {
              assertEquals(ErrorCode.INVALID_KERNEL_ARGUMENT, refusal.code(), cell);
              assertFalse(wanted.takes(given, shape), refusal.getMessage());
              Expect.contains(
                  refusal.getMessage(), "take_" + parameter, "argument 0", "* p", type.toString());
              continue;
            }
            assertTrue(wanted.takes(given, shape), cell);
            assertArrayEquals(
                MemorySegment.ofArray(bytes).asSlice(size, size).toArray(JAVA_BYTE),
                Arrays.copyOf(out.read(), size),
                cell);
          }
        }
      }
    }
  }

  @Test
  void localArraysRoundedRangesAndTypedefsReachTheKernel() {
    Kernel kernel =
        kernel(
            """
            typedef float real;
            typedef uint mask;
            kernel void mirror(global real* x, local real* tile, real add, mask bits, int count) {
              int i = get_global_id(0), own = get_local_id(0);
              tile[own] = i < count ? x[i] : 0;
              barrier(CLK_LOCAL_MEM_FENCE);
              if (i < count) x[i] = tile[1 - own] + add + (bits >> 31);
            }
            """);
    DeviceArray<float[]> x = keep(queue.arrayFrom(new float[] {10, 20, 30}));
    Range range = Range.of(3).withLocalSize(2).roundUp();
    kernel.launch(queue, range, x, new LocalArray(ElementType.FLOAT, 2), 2.5, 0x80000000, 3);
    assertArrayEquals(new float[] {23.5f, 13.5f, 3.5f}, x.read());
    LocalArray ints = new LocalArray(ElementType.INT, 2);
    Expect.failure(
        ErrorCode.INVALID_KERNEL_ARGUMENT,
        () -> kernel.launch(queue, range, x, ints, 2.5, 0, 3),
        "argument 1",
        "elements of int");
    assertEquals(
        List.of("float*", "float*", "float", "uint", "int"),
        kernel.parameters().stream().map(each -> each.resolvedType()).toList());
  }
}
