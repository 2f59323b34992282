import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.Arrays;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ElementType;
import org.clframe.Event;
import org.clframe.abi.Frame;

/** Finds the frequency of a wave with clFFT, on clframe's queue and array. */
@SuppressWarnings("restricted")
public final class Fft {
  private static final SymbolLookup CLFFT =
      SymbolLookup.libraryLookup("libclFFT.so.2", Arena.global());
  private static final int ONE_DIMENSION = 1;
  private static final int FORWARD = -1;
  private static final int SAMPLES = 64;
  private static final int FREQUENCY = 5;

  private Fft() {}

  /**
   * Calls a function of clFFT. Each argument is an Integer, or a Long for a size, a handle or an
   * address.
   */
  private static void call(String name, Object... arguments) throws Throwable {
    MemoryLayout[] layouts =
        Arrays.stream(arguments)
            .map(argument -> argument instanceof Integer ? JAVA_INT : JAVA_LONG)
            .toArray(MemoryLayout[]::new);
    Object status =
        Linker.nativeLinker()
            .downcallHandle(
                CLFFT.find(name).orElseThrow(), FunctionDescriptor.of(JAVA_INT, layouts))
            .invokeWithArguments(arguments);
    if (!status.equals(0)) {
      throw new IllegalStateException(name + " failed with " + status);
    }
  }

  /** Transforms the buffer in place. By default, clFFT's plan takes interleaved complex floats. */
  private static void transform(Context context, CommandQueue queue, Buffer data) throws Throwable {
    try (Frame frame = Frame.open()) {
      MemorySegment plan = frame.allocate(JAVA_LONG);
      MemorySegment event = frame.allocate(JAVA_LONG);
      long lengths = frame.allocateFrom(JAVA_LONG, SAMPLES).address();
      long queues = frame.allocateFrom(JAVA_LONG, queue.nativeHandle()).address();
      long inputs = frame.allocateFrom(JAVA_LONG, data.nativeHandle()).address();

      call("clfftSetup", 0L);
      call(
          "clfftCreateDefaultPlan", plan.address(), context.nativeHandle(), ONE_DIMENSION, lengths);
      long handle = plan.get(JAVA_LONG, 0);
      call(
          "clfftEnqueueTransform",
          handle,
          FORWARD,
          1,
          queues,
          0,
          0L,
          event.address(),
          inputs,
          0L,
          0L);
      try (Event done = Event.adoptNative(event.get(JAVA_LONG, 0))) {
        done.await();
      }
      call("clfftDestroyPlan", plan.address());
      call("clfftTeardown");
    }
  }

  public static void main(String[] arguments) throws Throwable {
    float[] values = new float[2 * SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      double angle = 2 * Math.PI * FREQUENCY * i / SAMPLES;
      values[2 * i] = (float) Math.cos(angle);
      values[2 * i + 1] = (float) Math.sin(angle);
    }

    Device device = Device.preferred();
    try (var context = Context.create(device);
        var queue = context.createCommandQueue();
        var data = queue.arrayFrom(ElementType.COMPLEX_FLOAT, values);
        var buffer = data.buffer()) {
      transform(context, queue, buffer);
      data.read(values);
    }

    for (int i = 0; i < values.length; i++) {
      float expected = i == 2 * FREQUENCY ? SAMPLES : 0;
      if (!(Math.abs(values[i] - expected) < 1e-3)) {
        throw new AssertionError("value " + i + " is " + values[i] + ", not " + expected);
      }
    }
    System.out.println("clFFT: correct on " + device.name());
  }
}
