package org.clframe.test.support;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayDeque;
import java.util.Deque;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.Kernel;
import org.clframe.OpenCLObject;
import org.clframe.Program;
import org.clframe.Version;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A context and a queue on the preferred device. A test runs on every driver, unless it is tagged
 * "fake" or "real"; one tagged "plain" needs none, and one tagged "tools" needs other programs.
 */
public abstract class DeviceTest {
  public static final String ADD =
      """
      kernel void add(global const float* a, global const float* b, global float* out, float scale) {
        size_t i = get_global_id(0);
        out[i] = (a[i] + b[i]) * scale;
      }
      """;

  protected Device device;
  protected Context context;
  protected CommandQueue queue;

  private final Deque<OpenCLObject> kept = new ArrayDeque<>();
  private boolean fake;

  @BeforeEach
  public final void openQueue() {
    device = Device.preferred();
    fake = device.name().startsWith("Fake");
    context = keep(Context.create(device));
    queue = keep(context.createCommandQueue());
  }

  @AfterEach
  public final void closeAll() {
    while (!kept.isEmpty()) {
      kept.pop().close();
    }
    if (fake) {
      String problems = Fake.say("problems");
      Fake.say("reset");
      assertEquals("", problems);
    }
  }

  /** Closes it when the test ends. */
  protected final <T extends OpenCLObject> T keep(T object) {
    kept.push(object);
    return object;
  }

  protected final boolean isFake() {
    return fake;
  }

  protected final boolean isAtLeast(int major, int minor) {
    String[] parts = device.platform().version().split("[ .]");
    return new Version(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]))
            .compareTo(new Version(major, minor))
        >= 0;
  }

  protected final boolean hasSvm() {
    return isAtLeast(2, 0) && device.svmCapabilities().value() != 0;
  }

  /** The only kernel of the source. */
  protected final Kernel kernel(String source) {
    try (Program program = context.build(source)) {
      return keep(program.createKernels().getFirst());
    }
  }

  /** 0, 1, 2 and so on, times a factor. */
  protected static float[] ramp(int length, float factor) {
    float[] values = new float[length];
    for (int i = 0; i < length; i++) {
      values[i] = i * factor;
    }
    return values;
  }

  protected final float[] floats(Buffer buffer) {
    float[] values = new float[(int) (buffer.size() / Float.BYTES)];
    queue.readBuffer(buffer, values);
    return values;
  }

  protected final int[] ints(Buffer buffer) {
    int[] values = new int[(int) (buffer.size() / Integer.BYTES)];
    queue.readBuffer(buffer, values);
    return values;
  }
}
