import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import libraries.Acme;
import libraries.CLBlast;
import libraries.ClFFT;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ElementType;
import org.clframe.OpenCLException;
import org.clframe.Program;
import org.clframe.Range;

/** Tests the generated classes. Its argument is the path of around.cl. */
public final class Libraries {
  private final Context context = Context.create(Device.preferred());
  private final CommandQueue queue = context.createCommandQueue();
  private final Program kernels;

  private Libraries(String source) {
    kernels = context.build(source);
  }

  private static void expect(Object expected, Object actual) {
    if (!Objects.deepEquals(expected, actual)) {
      throw new AssertionError(Arrays.deepToString(new Object[] {expected, "is not", actual}));
    }
  }

  private static void refused(String name, Runnable call) {
    try {
      call.run();
    } catch (OpenCLException failure) {
      expect(name, failure.name());
      return;
    }
    throw new AssertionError("the call should have failed with " + name);
  }

  private static float ramp(int index, int period) {
    return index % period - 3;
  }

  private void multipliesMatricesBetweenOurKernels() {
    int m = 24;
    int n = 16;
    int k = 20;
    var a = queue.zeros(ElementType.FLOAT, m, k);
    var b = queue.zeros(ElementType.FLOAT, k, n);
    var c = queue.zeros(ElementType.FLOAT, m, n);
    kernels.createKernel("ramp").launch(queue, Range.of(m * k), a, 11);
    kernels.createKernel("ramp").launch(queue, Range.of(k * n), b, 7);
    var no = CLBlast.Transpose.NO;
    var rows = CLBlast.Layout.ROW_MAJOR;
    var done = CLBlast.sgemmAsync(rows, no, no, m, n, k, 2, a, 0, k, b, 0, n, 0, c, 0, n, queue);
    a.close();
    kernels.createKernel("add_one").launch(queue, Range.of(m * n), c);
    done.await();
    float[] expected = new float[m * n];
    for (int i = 0; i < expected.length; i++) {
      expected[i] = 1;
      for (int j = 0; j < k; j++) {
        expected[i] += 2 * ramp(i / n * k + j, 11) * ramp(j * n + i % n, 7);
      }
    }
    expect(expected, c.read());
    refused("CLF_CLOSED_OBJECT", () -> CLBlast.sscal(1, 3, a, 0, 1, queue));
    refused("CLF_INVALID_ARGUMENT", () -> CLBlast.dscal(1, 3, c, 0, 1, queue));
    refused("CLBlastInsufficientMemoryX", () -> CLBlast.sscal(m * n + 1, 3, c, 0, 1, queue));
  }

  private void convolvesBetweenOurKernels() {
    int n = 64;
    var x = queue.zeros(ElementType.FLOAT, 2 * n);
    var y = queue.zeros(ElementType.FLOAT, 2 * n);
    kernels.createKernel("ramp").launch(queue, Range.of(2 * n), x, 11);
    kernels.createKernel("ramp").launch(queue, Range.of(2 * n), y, 7);
    try (var plan = ClFFT.createDefaultPlan(context, ClFFT.Dim.DIM_1D, new long[] {n})) {
      ClFFT.enqueueTransform(plan, ClFFT.Direction.FORWARD, queue, List.of(x), null, null);
      ClFFT.enqueueTransform(plan, ClFFT.Direction.FORWARD, queue, List.of(y), null, null);
      kernels.createKernel("multiply").launch(queue, Range.of(n), x, y);
      ClFFT.enqueueTransform(plan, ClFFT.Direction.BACKWARD, queue, List.of(x), null, null);
      expect(new long[] {n}, ClFFT.getPlanLength(plan, ClFFT.Dim.DIM_1D));
    }
    kernels.createKernel("add_one").launch(queue, Range.of(2 * n), x);
    float[] actual = x.read();
    for (int i = 0; i < n; i++) {
      double real = 1;
      double imaginary = 1;
      for (int j = 0; j < n; j++) {
        int other = 2 * Math.floorMod(i - j, n);
        real += ramp(2 * j, 11) * ramp(other, 7) - ramp(2 * j + 1, 11) * ramp(other + 1, 7);
        imaginary += ramp(2 * j, 11) * ramp(other + 1, 7) + ramp(2 * j + 1, 11) * ramp(other, 7);
      }
      expect(true, Math.hypot(actual[2 * i] - real, actual[2 * i + 1] - imaginary) < 1e-2);
    }
  }

  private void passesEveryKindOfValue() {
    expect(
        new double[] {
          -1,
          2.5,
          3,
          4,
          65535,
          5,
          -6,
          1e300,
          -7,
          8,
          9,
          4294967295L,
          10,
          11,
          -12,
          13,
          14,
          15,
          16,
          -17,
          18,
          19,
          Float.floatToFloat16(1.5f),
          -20,
          -21,
          22
        },
        Acme.echo(
            -1,
            2.5f,
            3,
            4,
            65535,
            5,
            -6,
            1e300,
            -7,
            8,
            9,
            4294967295L,
            10,
            11,
            -12,
            13,
            14,
            15,
            16,
            -17,
            18,
            19,
            1.5f,
            -20,
            -21,
            22));
    var dot = Acme.dot(new int[] {2, -3}, new double[] {1, 2, 4, 0});
    expect(2f, dot.result());
    expect(new float[] {-10, 4}, dot.product());
    expect(-1L, Acme.complement(0));
    expect("-12345678-\u00e9", Acme.join("-", List.of("", "12345678", "\u00e9")));
    expect(Acme.Sign.FLIPPED, Acme.signOf(-1));
    expect(0L, Acme.size(queue, null));
    expect(24L, Acme.newBuffer(context, 24).size());
    refused("CLF_LIBRARY_FAILED", () -> Acme.signOf(5));
    refused("ACME_ERROR_NEGATIVE", () -> Acme.fail(7));
  }

  private void waitsAndCloses() {
    var x = queue.zeros(ElementType.FLOAT, 4);
    var gate = context.createUserEvent();
    var done = Acme.fillAsync(x, 4, 2, Acme.Sign.FLIPPED, queue, gate);
    queue.flush();
    expect(true, done.commandExecutionStatus().value() > 0);
    gate.setStatus(0);
    expect(-2f, Acme.first(x, queue, done));

    var counter = Acme.counterNew(context, 5);
    expect(5, Acme.counterNext(counter, queue));
    counter.close();
    expect(0, Acme.liveCounters());
    refused("CLF_CLOSED_OBJECT", () -> Acme.counterNext(counter, queue));
  }

  public static void main(String[] arguments) throws java.io.IOException {
    var tests = new Libraries(Files.readString(Path.of(arguments[0])));
    tests.passesEveryKindOfValue();
    tests.waitsAndCloses();
    tests.multipliesMatricesBetweenOurKernels();
    tests.convolvesBetweenOurKernels();
    System.out.println("Java: 4 passed");
  }
}
