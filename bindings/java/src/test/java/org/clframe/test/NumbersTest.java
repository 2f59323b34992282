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
import org.clframe.ErrorCode;
import org.clframe.Kernel;
import org.clframe.KernelValue;
import org.clframe.Range;
import org.clframe.Struct;
import org.clframe.StructType;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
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

  @Test
  void anIntegerGivesItsBitsToAnUnsignedParameterOfItsWidthAlsoOnceLaunchesAreHot() {
    Kernel unsigned = kernel("kernel void k(uchar a, ushort b, uint c, ulong d) {}");
    Kernel others = kernel("kernel void k(short a, int b, long c, float d) {}");
    for (int launch = 0; launch < 300; launch++) {
      unsigned.launch(queue, ONE, (byte) 0xF0, (short) 0xFF00, 0xFF00FF00, -2L);
      assertEquals(List.of("f0", "00ff", "00ff00ff", "feffffffffffffff"), Fake.lines("arguments"));
      others.launch(queue, ONE, (byte) -2, (short) -2, -2, -2L);
      assertEquals(
          List.of("feff", "feffffff", "feffffffffffffff", "000000c0"), Fake.lines("arguments"));
    }
  }

  @Test
  void aNegativeArgumentOfAnotherWidthIsRefused() {
    Kernel kernel = kernel("kernel void k(uchar a, ushort b, uint c, ulong d) {}");
    List<Object> minusOne = List.of((byte) -1, (short) -1, -1, -1L, KernelValue.ofInt(-1));
    for (int index = 0; index < 4; index++) {
      int parameter = index;
      for (Object value : minusOne) {
        if (value == minusOne.get(index)) {
          kernel.setArgument(parameter, value);
        } else {
          Expect.failure(
              ErrorCode.INVALID_KERNEL_ARGUMENT,
              () -> kernel.setArgument(parameter, value),
              "-1, which is out of range");
        }
      }
    }
  }

  @Test
  void anIntegerGivesItsBitsToAnUnsignedLaneOfItsWidth() {
    assertEquals(KernelValue.ofUint(0xFF00FF00L, 1L), KernelValue.ofUint(0xFF00FF00, 1));
    assertEquals(KernelValue.ofUshort(0xFF00), KernelValue.ofUshort((short) 0xFF00));
    assertEquals(KernelValue.ofUchar(0xF0), KernelValue.ofUchar((byte) 0xF0));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofUint(-1L));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofUint((short) -1));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofUshort(-1));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofUshort((byte) -1));
  }

  @Test
  void anIntegerGivesItsBitsToAnUnsignedFieldOfItsWidth() {
    Struct struct =
        StructType.of(
                "S",
                DataType.UCHAR.named("a"),
                DataType.USHORT.named("b"),
                DataType.UINT.vector(2).named("c"),
                DataType.FLOAT.named("real"))
            .create();
    struct.set("a", (byte) 0xF0).set("b", (short) 0xFF00).set("c", 1, 0xFF00FF00).set("real", -2);
    assertEquals(0xF0, struct.getLong("a"));
    assertEquals(0xFF00, struct.getLong("b"));
    assertEquals(0xFF00FF00L, struct.getLong("c", 1));
    assertEquals(-2, struct.getDouble("real"));
    assertThrows(IllegalArgumentException.class, () -> struct.set("a", -1));
    assertThrows(IllegalArgumentException.class, () -> struct.set("b", (byte) -1));
    assertThrows(IllegalArgumentException.class, () -> struct.set("c", 1L, -1L));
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
