import java.awt.image.BufferedImage;
import java.awt.image.DataBufferByte;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ElementType;
import org.clframe.Range;

/** Draws the Mandelbrot set. Run it from the repository's root: OUT.png [WIDTH HEIGHT]. */
public final class Mandelbrot {
  private static final int MAX_ITERATIONS = 256;

  private Mandelbrot() {}

  public static void main(String[] arguments) throws IOException {
    if (arguments.length != 1 && arguments.length != 3) {
      System.err.println("usage: Mandelbrot OUT.png [WIDTH HEIGHT]");
      System.exit(2);
    }
    int width = arguments.length == 3 ? Integer.parseInt(arguments[1]) : 800;
    int height = arguments.length == 3 ? Integer.parseInt(arguments[2]) : 600;
    var picture = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    byte[] pixels = ((DataBufferByte) picture.getRaster().getDataBuffer()).getData();

    Device device = Device.preferred();
    try (var context = Context.create(device);
        var queue = context.createCommandQueue();
        var program = context.build(Path.of("examples/kernels/mandelbrot.cl"));
        var out = queue.createArray(ElementType.UCHAR, height, width)) {
      var mandelbrot = program.kernel("mandelbrot");
      mandelbrot.launch(queue, Range.of(width, height), out, width, height, MAX_ITERATIONS);
      out.read(pixels);
    }

    ImageIO.write(picture, "png", new File(arguments[0]));
    System.out.println("Java: drew " + arguments[0] + " on " + device.name());
  }
}
