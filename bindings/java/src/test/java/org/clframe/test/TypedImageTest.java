package org.clframe.test;

import static org.clframe.ElementType.FLOAT;
import static org.clframe.ElementType.UCHAR;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.ElementType;
import org.clframe.ErrorCode;
import org.clframe.Image;
import org.clframe.ImageFormat;
import org.clframe.OpenCLException;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Test;

class TypedImageTest extends DeviceTest {
  @Test
  void anImageTakesItsFormatAndSidesFromTheArrayAndReadsBackTheSame() {
    Image image = keep(context.imageFromArray(FLOAT, ramp(24, 1), 2, 3, 4));
    assertEquals(new ImageFormat(ChannelOrder.RGBA, ChannelType.FLOAT), image.format());
    assertEquals(3, image.width());
    assertEquals(2, image.height());
    assertArrayEquals(new long[] {2, 3, 4}, image.shape());
    assertEquals(FLOAT, ElementType.of(image));
    assertArrayEquals(ramp(24, 1), queue.readImageArray(image, FLOAT));
    queue.writeImageArray(image, FLOAT.vector(4), ramp(24, 2), 2, 3);
    assertArrayEquals(ramp(24, 2), queue.readImageArray(image, FLOAT.vector(4)));

    FloatBuffer bigEndian = ByteBuffer.allocate(96).asFloatBuffer().put(0, ramp(24, 3));
    Image other = keep(context.imageFromArray(FLOAT, bigEndian, image.shape(), null, false));
    assertArrayEquals(ramp(24, 3), queue.readImageArray(other, FLOAT));
  }

  @Test
  void swappedAxesThreeChannelsAndOtherTypesAreRefused() {
    Image image = keep(context.createImageForArray(FLOAT, 2, 3, 4));
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT,
        () -> queue.writeImageArray(image, FLOAT, new float[24], 3, 2, 4),
        "(3, 2, 4)");
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT,
        () -> queue.writeImageArray(image, FLOAT, new float[28], 2, 3, 4),
        "112 bytes");
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT, () -> queue.readImageArray(image, ElementType.INT), "float");
    assertThrows(OpenCLException.class, () -> context.imageFromArray(UCHAR, new byte[18], 2, 3, 3));
    assertThrows(OpenCLException.class, () -> context.imageFromArray(UCHAR, new byte[0], 2, 3, 4));
  }

  @Test
  void aFillColourFollowsTheFormat() {
    long[] shape = {1, 1, 4};
    Image whole = keep(context.createImageForArray(UCHAR, shape));
    queue.fillImageColor(whole, new double[] {255, 0, 1, 2});
    assertArrayEquals(new byte[] {-1, 0, 1, 2}, queue.readImageArray(whole, UCHAR));
    Image normalized = keep(context.createImageForArray(UCHAR, shape, null, true));
    queue.fillImageColor(normalized, new double[] {1, 0, 0.2, 1});
    assertArrayEquals(new byte[] {-1, 0, 51, -1}, queue.readImageArray(normalized, UCHAR));
  }
}
