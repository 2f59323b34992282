import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.Event;
import org.clframe.abi.Frame;

/** Multiplies two matrices with CLBlast, on clframe's queue and arrays. */
@SuppressWarnings("restricted")
public final class Sgemm {
  private static final int ROW_MAJOR = 101;
  private static final int NO_TRANSPOSE = 111;
  private static final int M = 24;
  private static final int N = 16;
  private static final int K = 20;

  private static final MethodHandle SGEMM =
      Linker.nativeLinker()
          .downcallHandle(
              SymbolLookup.libraryLookup("libclblast.so.1", Arena.global())
                  .find("CLBlastSgemm")
                  .orElseThrow(),
              FunctionDescriptor.of(JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT) // layout, transposes
                  .appendArgumentLayouts(
                      JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_FLOAT) // sizes, alpha
                  .appendArgumentLayouts(JAVA_LONG, JAVA_LONG, JAVA_LONG) // a, offset, stride
                  .appendArgumentLayouts(JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_FLOAT) // b, and beta
                  .appendArgumentLayouts(JAVA_LONG, JAVA_LONG, JAVA_LONG) // c
                  .appendArgumentLayouts(ADDRESS, ADDRESS)); // queue, event

  private Sgemm() {}

  /** Lends the handles to CLBlast, and takes over the event that it makes. */
  private static Event multiply(
      CommandQueue queue,
      DeviceArray<float[]> left,
      DeviceArray<float[]> right,
      DeviceArray<float[]> product)
      throws Throwable {
    try (Buffer a = left.buffer();
        Buffer b = right.buffer();
        Buffer c = product.buffer();
        Frame frame = Frame.open()) {
      MemorySegment queues = frame.allocateFrom(JAVA_LONG, queue.nativeHandle());
      MemorySegment event = frame.allocate(JAVA_LONG);
      int status =
          (int)
              SGEMM.invoke(
                  ROW_MAJOR,
                  NO_TRANSPOSE,
                  NO_TRANSPOSE,
                  M,
                  N,
                  K,
                  1f,
                  a.nativeHandle(),
                  0,
                  K,
                  b.nativeHandle(),
                  0,
                  N,
                  0f,
                  c.nativeHandle(),
                  0,
                  N,
                  queues,
                  event);
      if (status != 0) {
        throw new IllegalStateException("CLBlastSgemm failed with " + status);
      }
      return Event.adoptNative(event.get(JAVA_LONG, 0));
    }
  }

  public static void main(String[] arguments) throws Throwable {
    float[] left = new float[M * K];
    float[] right = new float[K * N];
    float[] product = new float[M * N];
    for (int i = 0; i < left.length; i++) {
      left[i] = i % 11 - 5;
    }
    for (int i = 0; i < right.length; i++) {
      right[i] = i % 7 - 3;
    }

    Device device = Device.preferred();
    try (var context = Context.create(device);
        var queue = context.createCommandQueue();
        var a = queue.arrayFrom(left, M, K);
        var b = queue.arrayFrom(right, K, N);
        var c = queue.zeros(ElementType.FLOAT, M, N);
        var done = multiply(queue, a, b, c)) {
      c.read(product, done);
    }

    for (int i = 0; i < product.length; i++) {
      float expected = 0;
      for (int k = 0; k < K; k++) {
        expected += left[i / N * K + k] * right[k * N + i % N];
      }
      if (product[i] != expected) {
        throw new AssertionError("element " + i + " is " + product[i] + ", not " + expected);
      }
    }
    System.out.println("CLBlast SGEMM: correct on " + device.name());
  }
}
