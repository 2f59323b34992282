import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ElementType;
import org.clframe.Range;

/** Adds two vectors on a device, and checks the result against the host's. */
public final class VectorAdd {
  private static final String SOURCE =
      """
      kernel void add(global const float* a, global const float* b, global float* out, float scale) {
        size_t i = get_global_id(0);
        out[i] = (a[i] + b[i]) * scale;
      }
      """;

  private VectorAdd() {}

  public static void main(String[] arguments) {
    float[] x = new float[1 << 16];
    float[] y = new float[x.length];
    float[] result = new float[x.length];
    for (int i = 0; i < x.length; i++) {
      x[i] = i;
      y[i] = i % 7;
    }

    Device device = Device.preferred();
    try (var context = Context.create(device);
        var queue = context.createCommandQueue();
        var program = context.build(SOURCE);
        var a = queue.arrayFrom(x);
        var b = queue.arrayFrom(y);
        var out = queue.createArray(ElementType.FLOAT, x.length)) {
      program.kernel("add").launch(queue, Range.of(x.length), a, b, out, 2.0f);
      out.read(result);
    }

    for (int i = 0; i < x.length; i++) {
      if (result[i] != (x[i] + y[i]) * 2) {
        throw new AssertionError("element " + i + " is " + result[i]);
      }
    }
    System.out.println("Java: correct on " + device.name());
  }
}
