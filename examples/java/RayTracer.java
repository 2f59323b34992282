import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import modules.PathTracer;
import modules.PathTracer.Float3;
import modules.PathTracer.Ray;
import modules.PathTracer.Sphere;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ElementType;
import org.clframe.Range;

/**
 * Traces spheres on a floor. Its arguments are OUT.png [WIDTH HEIGHT SAMPLES]. Each sample of each
 * pixel is an 80-byte struct in one array, so 640 360 128 passes 2 GiB. {@code clframe-gen kernels}
 * wrote PathTracer from examples/kernels/path_tracer.cl.
 */
public final class RayTracer {
  private static final int MAX_BOUNCES = 6;

  /**
   * Each row is a sphere: its place on the floor, its radius, its red, green and blue, and its
   * gloss.
   */
  private static final float[][] SCENE = {
    {0.0f, -0.4f, 1.0f, 0.9f, 0.9f, 0.9f, 1.0f},
    {-2.0f, 0.3f, 0.7f, 0.8f, 0.1f, 0.08f, 0.1f},
    {1.9f, 0.4f, 0.65f, 0.95f, 0.65f, 0.2f, 0.9f},
    {-0.7f, 1.7f, 0.32f, 0.1f, 0.3f, 0.8f, 0.1f},
    {0.8f, 1.9f, 0.25f, 0.15f, 0.6f, 0.2f, 0.0f},
  };

  private RayTracer() {}

  private static List<Sphere> scene() {
    List<Sphere> spheres = new ArrayList<>();
    for (float[] it : SCENE) {
      Sphere sphere = new Sphere().center(new Float3(it[0], it[2], it[1])).radius(it[2]);
      spheres.add(sphere.color(new Float3(it[3], it[4], it[5])).gloss(it[6]));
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
    var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    int[] pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
    Ray last;

    try (var context = Context.create(Device.preferred());
        var queue = context.createCommandQueue();
        var kernels = new PathTracer(context);
        var spheres = queue.arrayFrom(Sphere.TYPE, scene());
        var rays = queue.createArray(Ray.TYPE, count);
        var out = queue.createArray(ElementType.INT, height, width)) {
      Float3 eye = new Float3(0, 2.1f, 7.5f);
      Float3 target = new Float3(0, 0.7f, 0);
      kernels.start(queue, Range.of(samples, width, height), rays, eye, target);
      for (int i = 0; i < MAX_BOUNCES; i++) {
        kernels.bounce(queue, Range.of(count), rays, spheres, SCENE.length);
      }
      kernels.develop(queue, Range.of(width, height), rays, samples, out);
      out.read(pixels);
      last = rays.at(count - 1).read().getFirst();
    }

    ImageIO.write(picture, "png", new File(arguments[0]));
    System.out.printf(
        "Traced %d bytes of rays. The last went through pixel %d, %d and had %d bounce(s).%n",
        count * Ray.SIZE, (int) last.film().x(), (int) last.film().y(), last.bounces());
  }
}
