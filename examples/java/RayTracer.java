import static org.clframe.DataType.FLOAT;
import static org.clframe.DataType.INT;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;
import org.clframe.Context;
import org.clframe.DataType;
import org.clframe.Device;
import org.clframe.ElementType;
import org.clframe.KernelValue;
import org.clframe.Range;
import org.clframe.Struct;
import org.clframe.StructType;

/**
 * Traces spheres on a floor. Run it from the repository's root: OUT.png [WIDTH HEIGHT SAMPLES].
 * Each sample of each pixel is an 80-byte struct in one array, so 640 360 128 passes 2 GiB.
 */
public final class RayTracer {
  private static final int MAX_BOUNCES = 6;
  private static final DataType FLOAT3 = FLOAT.vector(3);

  private static final StructType RAY =
      StructType.of(
          "Ray",
          FLOAT3.named("origin"),
          FLOAT3.named("direction"),
          FLOAT3.named("color"),
          FLOAT.vector(2).named("film"),
          INT.named("seed"),
          INT.named("bounces"),
          INT.named("escaped"));

  private static final StructType SPHERE =
      StructType.of(
          "Sphere",
          FLOAT3.named("center"),
          FLOAT3.named("color"),
          FLOAT.named("radius"),
          FLOAT.named("gloss"));

  /**
   * Each row is a sphere: its place on the floor, its radius, its red, green and blue, and its
   * gloss.
   */
  private static final double[][] SCENE = {
    {0.0, -0.4, 1.0, 0.9, 0.9, 0.9, 1.0},
    {-2.0, 0.3, 0.7, 0.8, 0.1, 0.08, 0.1},
    {1.9, 0.4, 0.65, 0.95, 0.65, 0.2, 0.9},
    {-0.7, 1.7, 0.32, 0.1, 0.3, 0.8, 0.1},
    {0.8, 1.9, 0.25, 0.15, 0.6, 0.2, 0.0},
  };

  private RayTracer() {}

  private static List<Struct> scene() {
    List<Struct> spheres = SPHERE.create(SCENE.length);
    for (int i = 0; i < SCENE.length; i++) {
      double[] it = SCENE[i];
      spheres.get(i).set("center", it[0], it[2], it[1]).set("radius", it[2]);
      spheres.get(i).set("color", it[3], it[4], it[5]).set("gloss", it[6]);
    }
    return spheres;
  }

  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 1 && arguments.length != 4) {
      System.err.println("usage: RayTracer OUT.png [WIDTH HEIGHT SAMPLES]");
      System.exit(2);
    }
    int width = arguments.length == 4 ? Integer.parseInt(arguments[1]) : 480;
    int height = arguments.length == 4 ? Integer.parseInt(arguments[2]) : 270;
    int samples = arguments.length == 4 ? Integer.parseInt(arguments[3]) : 32;
    long count = (long) width * height * samples;
    String source = Files.readString(Path.of("examples/kernels/ray_tracer.cl"));
    var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    int[] pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
    Struct last;

    try (var context = Context.create(Device.preferred());
        var queue = context.createCommandQueue();
        var program = context.build(RAY.declaration() + SPHERE.declaration() + source);
        var start = program.createKernel("start");
        var bounce = program.createKernel("bounce");
        var develop = program.createKernel("develop");
        var spheres = queue.arrayFrom(ElementType.of(SPHERE), scene());
        var rays = queue.createArray(ElementType.of(RAY), count);
        var out = queue.createArray(ElementType.INT, height, width)) {
      KernelValue eye = KernelValue.ofFloat(0, 2.1, 7.5);
      KernelValue target = KernelValue.ofFloat(0, 0.7, 0);
      start.launch(queue, Range.of(samples, width, height), rays, eye, target);
      for (int i = 0; i < MAX_BOUNCES; i++) {
        bounce.launch(queue, Range.of(count), rays, spheres, SCENE.length);
      }
      develop.launch(queue, Range.of(width, height), rays, samples, out);
      out.read(pixels);
      last = rays.at(count - 1).read().getFirst();
    }

    ImageIO.write(picture, "png", new File(arguments[0]));
    System.out.printf(
        "Traced %d bytes of rays. The last went through pixel %d, %d and had %d bounce(s).%n",
        count * RAY.size(),
        (int) last.getDouble("film", 0),
        (int) last.getDouble("film", 1),
        last.getLong("bounces"));
  }
}
