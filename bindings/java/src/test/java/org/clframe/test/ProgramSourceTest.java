package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.ErrorCode;
import org.clframe.Kernel;
import org.clframe.OpenCLException;
import org.clframe.Program;
import org.clframe.ProgramSource;
import org.clframe.Range;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgramSourceTest extends DeviceTest {
  @Test
  @Tag("real")
  void aFileIsBuiltWithItsIncludesHeadersAndExactDefines(@TempDir Path temporary)
      throws IOException {
    Path folder = Files.createDirectory(temporary.resolve("it's a \"folder\""));
    Files.writeString(folder.resolve("beside.h"), "#define BESIDE 7\n");
    Path file =
        Files.writeString(
            folder.resolve("a kernel.cl"),
            """
            \uFEFF#include "beside.h"
            #include "given.h"
            kernel void values(global long* out) {
              long all[] = {BESIDE, GIVEN, 1-NEGATIVE, LEAST, sizeof(LEAST), LEAST_LONG, ON,
                            as_int(THIRD), as_int(ENDLESS), sizeof(TEXT), OPTION};
              for (int i = 0; i < 11; i++) out[i] = all[i];
            }
            """
                .replace("\n", "\r\n"));
    ProgramSource source =
        ProgramSource.of(file)
            .withHeader("given.h", "#define GIVEN 8")
            .withOptions("-DOPTION=9")
            .withDefines(Map.of("NEGATIVE", -3, "LEAST", Integer.MIN_VALUE, "ON", true))
            .withDefine("LEAST_LONG", Long.MIN_VALUE)
            .withDefine("THIRD", 1 / 3f)
            .withDefine("ENDLESS", Float.NEGATIVE_INFINITY)
            .withDefine("TEXT", "\"a -b 'c'\"");
    DeviceArray<long[]> out = keep(queue.zeros(ElementType.LONG, 11));
    keep(context.build(source)).kernel("values").launch(queue, Range.of(1), out);
    int third = Float.floatToIntBits(1 / 3f);
    int endless = Float.floatToIntBits(Float.NEGATIVE_INFINITY);
    assertArrayEquals(
        new long[] {7, 8, 4, Integer.MIN_VALUE, 4, Long.MIN_VALUE, 1, third, endless, 9, 9},
        out.read());
  }

  @Test
  void aMissingFileAndABadDefineAreNamed(@TempDir Path folder) {
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT, () -> context.build(folder.resolve("none.cl")), "none.cl");
    ProgramSource source = ProgramSource.of(ADD);
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT, () -> context.build(source.withDefine("A B", 1)), "A B");
    assertThrows(IllegalArgumentException.class, () -> source.withDefine("A", List.of()));
  }

  @Test
  void aProgramFromAJarOwnsTheKernelsThatItGivesByName(@TempDir Path folder) throws IOException {
    Program program;
    try (FileSystem jar =
        FileSystems.newFileSystem(folder.resolve("a.jar"), Map.of("create", "true"))) {
      program = context.build(Files.writeString(jar.getPath("add.cl"), ADD));
    }
    Kernel add = program.kernel("add");
    assertSame(add, program.kernel("add"));
    assertEquals(List.of(add), program.kernels());
    Expect.contains(
        assertThrows(OpenCLException.class, () -> program.kernel("sub")).getMessage(), "add");
    add.close();
    Kernel again = program.kernel("add");
    assertNotSame(add, again);
    assertEquals("add", again.functionName());
    program.close();
    Expect.failure(ErrorCode.CLOSED_OBJECT, again::functionName);
    Expect.failure(ErrorCode.CLOSED_OBJECT, () -> program.kernel("add"));
  }
}
