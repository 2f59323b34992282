package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.Event;
import org.clframe.Kernel;
import org.clframe.Range;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;

/** clframe inside a class loader that is discarded, as in an application server. */
@Tag("fake")
class UnloadingTest {
  /** Uses each of clframe's threads, and never closes its context. */
  public static final class Application implements Supplier<float[]> {
    private static final Context CONTEXT = Context.create(Device.preferred());
    private static final CommandQueue QUEUE = CONTEXT.createCommandQueue();
    private static final Kernel ADD = CONTEXT.build(DeviceTest.ADD).createKernel("add");

    @Override
    public float[] get() {
      CONTEXT.createBuffer(1 << 20);
      float[] values = {1, 2};
      try (Buffer buffer = CONTEXT.bufferFrom(values);
          Event gate = CONTEXT.createUserEvent()) {
        ADD.launch(QUEUE, List.of(gate), Range.of(2), buffer, buffer, buffer, 2);
        CompletableFuture<Integer> called = new CompletableFuture<>();
        QUEUE.readBufferAsync(buffer, values).setCallback(called::complete);
        CompletableFuture<Void> future = gate.toFuture(Runnable::run);
        gate.setStatus(0);
        CompletableFuture.allOf(called, future, gate.toFuture()).join();
      }
      return values;
    }
  }

  private static URLClassLoader newLoader() throws Exception {
    List<URL> path = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
      path.add(Path.of(entry).toUri().toURL());
    }
    return new URLClassLoader(path.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static void runIn(ClassLoader loader) throws Exception {
    Class<?> type = loader.loadClass(Application.class.getName());
    Supplier<?> application = (Supplier<?>) type.getConstructor().newInstance();
    assertArrayEquals(new float[] {4, 8}, (float[]) application.get());
  }

  private static WeakReference<ClassLoader> runAndDiscard() throws Exception {
    try (URLClassLoader loader = newLoader()) {
      for (int round = 0; round < 300; round++) {
        runIn(loader);
      }
      return new WeakReference<>(loader);
    }
  }

  @OwnProcess
  void aDiscardedLoaderIsCollectedWithItsObjectsAndTheNextOneWorks() throws Exception {
    for (int deployment = 0; deployment < 2; deployment++) {
      WeakReference<ClassLoader> loader = runAndDiscard();
      Expect.collected("the loader is collected", () -> loader.refersTo(null));
      Expect.eventually("its objects are released", () -> Fake.number("live") == 0);
    }
    assertEquals("", Fake.say("problems"));
  }

  @OwnProcess
  void aLoaderThatIsKeptStillCollectsAndIsNotifiedAfterARest() throws Exception {
    try (URLClassLoader loader = newLoader()) {
      for (int round = 0; round < 2; round++) {
        runIn(loader);
        Expect.collected("the buffer is released", () -> Fake.number("allocated") == 0);
        Expect.eventually("the threads end", () -> !hasThreadOfOurs());
      }
    }
  }

  private static boolean hasThreadOfOurs() {
    return Thread.getAllStackTraces().keySet().stream()
        .anyMatch(thread -> thread.getName().startsWith("clframe-"));
  }

  @OwnProcess
  void twoLiveCopiesEachGetTheirOwnNotifications() throws Exception {
    try (URLClassLoader second = newLoader();
        Context context = Context.create(Device.preferred());
        Event gate = context.createUserEvent()) {
      // While this is pending, the first copy keeps taking notifications.
      CompletableFuture<Void> pending = gate.toFuture();
      for (int round = 0; round < 50; round++) {
        runIn(second);
        runIn(UnloadingTest.class.getClassLoader());
      }
      gate.setStatus(0);
      pending.join();
    }
  }

  @OwnProcess
  void aPermanentCopyDoesNotKeepTheContextLoaderOfItsFirstUser() throws Exception {
    Thread thread = Thread.currentThread();
    thread.setContextClassLoader(new URLClassLoader(new URL[0]));
    WeakReference<ClassLoader> loader = new WeakReference<>(thread.getContextClassLoader());
    try (Context context = Context.create(Device.preferred());
        Event gate = context.createUserEvent()) {
      CompletableFuture<Boolean> seesIt = new CompletableFuture<>();
      gate.setCallback(
          _ -> seesIt.complete(loader.refersTo(Thread.currentThread().getContextClassLoader())));
      gate.setStatus(0);
      assertEquals(true, seesIt.join());
    }
    thread.setContextClassLoader(null);
    Expect.collected("the loader is collected", () -> loader.refersTo(null));
  }
}
