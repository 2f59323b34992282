import java.util.List;
import libraries.ClFFT;
import org.clframe.Context;
import org.clframe.Device;

/**
 * Finds the frequency of a wave with clFFT. First run {@code clframe-gen library clfft --java .
 * --package libraries} in this folder.
 */
public final class Fft {
  private static final int SAMPLES = 64;
  private static final int FREQUENCY = 5;

  private Fft() {}

  public static void main(String[] arguments) {
    float[] values = new float[2 * SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
      double angle = 2 * Math.PI * FREQUENCY * i / SAMPLES;
      values[2 * i] = (float) Math.cos(angle);
      values[2 * i + 1] = (float) Math.sin(angle);
    }

    Device device = Device.preferred();
    try (var context = Context.create(device);
        var queue = context.createCommandQueue();
        var data = queue.arrayFrom(values);
        // By default, a plan transforms interleaved complex floats in place.
        var plan = ClFFT.createDefaultPlan(context, ClFFT.Dim.DIM_1D, new long[] {SAMPLES})) {
      ClFFT.enqueueTransform(plan, ClFFT.Direction.FORWARD, queue, List.of(data), null, null);
      values = data.read();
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
