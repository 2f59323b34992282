import libraries.CLBlast;
import libraries.CLBlast.Layout;
import libraries.CLBlast.Transpose;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ElementType;

/**
 * Multiplies two matrices with CLBlast. First run {@code clframe-gen library clblast --java .
 * --package libraries} in this folder.
 */
public final class Sgemm {
  private static final int M = 24;
  private static final int N = 16;
  private static final int K = 20;

  private Sgemm() {}

  public static void main(String[] arguments) {
    float[] left = new float[M * K];
    float[] right = new float[K * N];
    for (int i = 0; i < left.length; i++) {
      left[i] = i % 11 - 5;
    }
    for (int i = 0; i < right.length; i++) {
      right[i] = i % 7 - 3;
    }

    Device device = Device.preferred();
    float[] product;
    try (var context = Context.create(device);
        var queue = context.createCommandQueue();
        var a = queue.arrayFrom(left);
        var b = queue.arrayFrom(right);
        var c = queue.zeros(ElementType.FLOAT, M, N)) {
      Transpose no = Transpose.NO;
      CLBlast.sgemm(Layout.ROW_MAJOR, no, no, M, N, K, 1, a, 0, K, b, 0, N, 0, c, 0, N, queue);
      product = c.read();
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
