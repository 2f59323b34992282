package org.clframe.test.support;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.condition.OS;

/** Controls the fake driver: see tests/fake_driver/README.md. */
@SuppressWarnings("restricted")
public final class Fake {
  public static final Path LIBRARY =
      Path.of(System.getenv("CLFRAME_TEST_DRIVERS"))
          .resolveSibling(
              OS.WINDOWS.isCurrentOs() ? "bin/libfake_opencl.dll" : "lib/libfake_opencl.so");

  private static final MethodHandle CONTROL =
      Linker.nativeLinker()
          .downcallHandle(
              SymbolLookup.libraryLookup(LIBRARY, Arena.global())
                  .find("fake_opencl_control")
                  .orElseThrow(),
              FunctionDescriptor.of(ADDRESS, ADDRESS));

  private Fake() {}

  public static String say(String command) {
    String reply;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = (MemorySegment) CONTROL.invokeExact(arena.allocateFrom(command));
      reply = text.reinterpret(Long.MAX_VALUE).getString(0);
    } catch (Throwable thrown) {
      throw new AssertionError(thrown);
    }
    assertFalse(reply.startsWith("error: "), reply);
    return reply;
  }

  public static long number(String command) {
    return Long.parseLong(say(command));
  }

  public static List<String> lines(String command) {
    return say(command).lines().toList();
  }
}
