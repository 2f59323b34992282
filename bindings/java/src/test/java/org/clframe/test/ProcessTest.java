package org.clframe.test;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.clframe.Buffer;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.Kernel;
import org.clframe.Range;
import org.clframe.test.support.Child;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** What concerns the process as a whole: exit, signals, fork and the leak report. */
class ProcessTest extends DeviceTest {
  private static volatile int[] nothing;
  private static volatile int zero;

  void leaveWorkPending() {
    openQueue();
    Event gate = context.createUserEvent();
    Buffer buffer = context.createBuffer(1 << 20);
    queue.writeBufferAsync(buffer, new byte[1 << 20], gate).setCallback(System.out::println);
    queue.readBufferAsync(buffer, ByteBuffer.allocateDirect(1 << 20));
    gate.toFuture();
  }

  @Test
  void exitingWithWorkPendingIsQuiet() {
    assertEquals("", Child.run(ProcessTest.class, "leaveWorkPending").successfulOutput());
  }

  /** Exits while the driver may still be compiling launches that no one has waited for. */
  void launchAndExit() {
    openQueue();
    // No driver has this program in its cache.
    String source = "kernel void k(global int* x) { *x = %d; }".formatted((int) System.nanoTime());
    Kernel kernel = context.build(source).createKernel("k");
    for (int size = 1; size <= 3; size++) {
      kernel.launch(queue, Range.of(size), context.createBuffer(4));
    }
    System.exit(0);
  }

  @Test
  @Tag("real")
  void exitingWhileLaunchesAreCompiledIsQuiet() {
    assertEquals("", Child.run(ProcessTest.class, "launchAndExit").successfulOutput());
  }

  void waitInAShutdownHook() {
    Fake.say("run on-flush");
    openQueue();
    queue.marker();
    // Only clframe's own hook flushes the queue, and the JVM waits for this one before it exits.
    Runnable awaitTheOtherHook =
        () -> {
          long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
          while (!Fake.say("pending").equals("0") && System.nanoTime() < deadline) {
            Thread.yield();
          }
          System.out.print(Fake.say("pending") + " pending");
        };
    Runtime.getRuntime().addShutdownHook(new Thread(awaitTheOtherHook));
    System.exit(0);
  }

  @Test
  @Tag("fake")
  void queuedWorkEndsBeforeTheDriversExitHandlersRun() {
    assertEquals(
        "0 pending", Child.run(ProcessTest.class, "waitInAShutdownHook").successfulOutput());
  }

  void leak() {
    openQueue();
    context.createBuffer(16);
    closeAll();
  }

  @Test
  @Tag("fake")
  void theLeakReportNamesTheUsersLine() {
    String report = Child.run(ProcessTest.class, "leak", "CLFRAME_DEBUG=leaks").successfulOutput();
    Expect.contains(report, "Buffer", "ProcessTest.leak(ProcessTest.java:");
    assertFalse(report.contains("openQueue"), report);
  }

  /** Compiled code finds a null or a zero divisor by the signal that it causes. */
  void faultAndInterrupt() throws Exception {
    openQueue();
    int caught = 0;
    for (int i = 0; i < 100_000; i++) {
      boolean fault = i % 25_000 == 24_999;
      nothing = fault ? null : new int[1];
      zero = fault ? 0 : 1;
      try {
        assertEquals(1, nothing.length);
      } catch (NullPointerException expected) {
        caught++;
      }
      try {
        assertEquals(i, i / zero);
      } catch (ArithmeticException expected) {
        caught++;
      }
    }
    String summary = "caught " + caught + ", then ran the shutdown hook";
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println(summary)));
    // A job in the background inherits SIGINT as ignored, and the JVM then leaves it so.
    String signal =
        Files.readString(Path.of("/proc/self/status"))
                .matches("(?s).*SigIgn:\\s*\\w*[2367abef]\n.*")
            ? "TERM"
            : "INT";
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + ProcessHandle.current().pid()).start();
    Thread.sleep(Duration.ofMinutes(10));
  }

  @Test
  @Tag("real")
  void theJvmsSignalHandlersWorkAfterAContextIsMade() {
    Child.Result result = Child.run(ProcessTest.class, "faultAndInterrupt");
    Expect.contains(result.output(), "caught 8, then ran the shutdown hook");
    assertTrue(Set.of(128 + 2, 128 + 15).contains(result.status()), result.output());
  }

  /** A JVM can't collect or compile in a forked child, so the call is warmed up before. */
  @Tag("fake")
  @EnabledOnOs(OS.LINUX)
  @OwnProcess({"-Xint", "-Xmn256m"})
  @SuppressWarnings("restricted")
  void aForkedChildIsToldToSpawn() throws Throwable {
    Linker linker = Linker.nativeLinker();
    SymbolLookup c = linker.defaultLookup();
    MethodHandle fork =
        linker.downcallHandle(c.find("fork").orElseThrow(), FunctionDescriptor.of(JAVA_INT));
    MethodHandle exit =
        linker.downcallHandle(c.find("_exit").orElseThrow(), FunctionDescriptor.ofVoid(JAVA_INT));
    MethodHandle wait =
        linker.downcallHandle(
            c.find("wait").orElseThrow(), FunctionDescriptor.of(JAVA_INT, ADDRESS));
    queue.finish();
    if ((int) fork.invokeExact() == 0) {
      try {
        Expect.failure(ErrorCode.FORKED, queue::finish, "spawn");
        exit.invokeExact(7);
      } finally {
        exit.invokeExact(1);
      }
    }
    MemorySegment status = Arena.ofAuto().allocate(JAVA_INT);
    assertTrue((int) wait.invokeExact(status) > 0);
    assertEquals(7 << 8, status.get(JAVA_INT, 0));
  }
}
