package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.List;
import org.clframe.DataType;
import org.clframe.KernelValue;
import org.clframe.Range;
import org.clframe.Struct;
import org.clframe.StructType;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Fake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How Java's numbers become those of OpenCL C. */
@Tag("fake")
class NumbersTest extends DeviceTest {
  private static final Range ONE = Range.of(1);

  private static short half(double value) {
    byte[] bytes = KernelValue.ofHalf(value).toByteArray();
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getShort();
  }

  /** The expected bits are those of {@code numpy.float16(value)}. */
  @ParameterizedTest
  @CsvSource({
    "0x1.0020000000000p+0, 3c00",
    "0x1.0020000001000p+0, 3c01",
    "0x1.0060000000000p+0, 3c02",
    "0x1.005fffffff000p+0, 3c01",
    "0x1.0000000000000p-25, 0000",
    "0x1.0000000000080p-25, 0001",
    "0x1.8000000000000p-24, 0002",
    "0x1.7ffffffffffc0p-24, 0001",
    "0x1.ffbffffffff80p-15, 03ff",
    "0x1.ffdfffffde721p+15, 7bff",
    "-0x1.0020000001000p+0, bc01",
    "0x1.56e1fc2f8f359p-997, 0000",
    "-0x1.56e1fc2f8f359p-997, 8000",
  })
  void aDoubleIsRoundedToHalfAsNumPyAndTheRuntimeRoundIt(double value, String bits) {
    short expected = (short) HexFormat.fromHexDigits(bits);
    assertEquals(expected, half(value));
    Struct struct = StructType.of("S", DataType.HALF.named("h")).create().set("h", value);
    assertEquals(expected, struct.segment().get(ValueLayout.JAVA_SHORT, 0));
    kernel("kernel void k(half h) {}").launch(queue, ONE, value);
    assertEquals(
        List.of(HexFormat.of().toHexDigits(Short.reverseBytes(expected))), Fake.lines("arguments"));
  }

  @Test
  void eachTieBetweenHalvesGoesToEvenAndItsNeighboursToTheNearest() {
    for (int low = 0; low < 0x7BFF; low++) {
      double tie =
          ((double) Float.float16ToFloat((short) low) + Float.float16ToFloat((short) (low + 1)))
              / 2;
      assertEquals(low, half(Math.nextDown(tie)));
      assertEquals(low + low % 2, half(tie));
      assertEquals(low + 1, half(Math.nextUp(tie)));
    }
    assertThrows(IllegalArgumentException.class, () -> half(65520));
    assertEquals(0x7C00, half(Double.POSITIVE_INFINITY));
    assertTrue(Float.isNaN(Float.float16ToFloat(half(Double.NaN))));
  }
}
