package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.clframe.test.support.Child;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** scripts/steps/test-mandelbrot and test-libraries have the other examples. */
@Tag("examples")
class ExamplesTest {
  private static String run(String example, String... arguments) {
    List<String> command =
        Stream.concat(Stream.of("examples/java/" + example + ".java"), Stream.of(arguments))
            .toList();
    return Child.java(command, "POCL_MEMORY_LIMIT=16").successfulOutput();
  }

  /** The rays of the lowest rows lie past 2^31 bytes. */
  @Test
  void theRayTracerDrawsItsPictureWithMoreThanTwoGibibytesOfRays(@TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("large.png");
    Expect.contains(
        run("RayTracer", file.toString(), "480", "270", "216"),
        "Traced " + 480L * 270 * 216 * 80 + " bytes",
        "pixel 479, 269");
    BufferedImage drawn = ImageIO.read(file.toFile());
    BufferedImage shown = ImageIO.read(Child.REPOSITORY.resolve("docs/ray-tracer.png").toFile());
    assertEquals(shown.getHeight(), drawn.getHeight());
    for (int y = 0; y < shown.getHeight(); y++) {
      int[] expected = row(shown, y);
      int[] actual = row(drawn, y);
      Arrays.setAll(actual, i -> Math.abs(actual[i] - expected[i]));
      double noise = Arrays.stream(actual).average().orElseThrow();
      assertTrue(noise < 8, "row " + y + " differs by " + noise + " of 255");
    }
  }

  private static int[] row(BufferedImage picture, int y) {
    return picture.getRaster().getPixels(0, y, picture.getWidth(), 1, (int[]) null);
  }
}
