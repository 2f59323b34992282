import java.util.Arrays;
import java.util.Locale;
import modules.Work;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.Kernel;
import org.clframe.Range;

/** A launch through the module of work.cl beside Kernel.launch. */
public final class Launches {
  private static final int STEPS = 20_000;
  private static final int ROUNDS = 400;

  private final Context context = Context.create(Device.preferred());
  private final CommandQueue queue = context.createCommandQueue();
  private final Work module = new Work(context);
  private final Kernel kernel = module.program().createKernel("work");
  private final DeviceArray<float[]> a = queue.zeros(ElementType.FLOAT, 1024);
  private final DeviceArray<float[]> b = queue.zeros(ElementType.FLOAT, 1024);
  private final DeviceArray<int[]> out = queue.zeros(ElementType.INT, 1024);

  private Launches() {}

  private void throughModule() {
    for (int step = 0; step < STEPS; step++) {
      module.work(queue, Range.of(1024), a, b, out, 2f, 1024, step);
    }
  }

  private void throughKernel() {
    for (int step = 0; step < STEPS; step++) {
      kernel.launch(queue, Range.of(1024), a, b, out, 2f, 1024, step);
    }
  }

  private double time(Runnable launches) {
    long start = System.nanoTime();
    launches.run();
    queue.finish();
    return (double) (System.nanoTime() - start) / STEPS;
  }

  /** The first half of the samples is the warm-up. */
  private static void report(String contender, double[] samples) {
    double[] warm = Arrays.stream(samples).skip(ROUNDS / 2).sorted().toArray();
    System.out.printf(
        Locale.ROOT,
        "{\"name\": \"java.launch through a module.%s\", \"unit\": \"ns\", \"median\": %.1f,"
            + " \"low\": %.1f, \"high\": %.1f}%n",
        contender,
        warm[warm.length / 2],
        warm[warm.length / 4],
        warm[3 * warm.length / 4]);
  }

  public static void main(String[] arguments) {
    Launches rig = new Launches();
    double[] ours = new double[ROUNDS];
    double[] plain = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      ours[round] = rig.time(rig::throughModule);
      plain[round] = rig.time(rig::throughKernel);
    }
    report("clframe", ours);
    report("kernel", plain);
  }
}
