package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Optional;
import java.util.Set;
import org.clframe.ChannelOrder;
import org.clframe.DeviceType;
import org.clframe.ErrorCode;
import org.clframe.ImageDesc;
import org.clframe.KernelValue;
import org.clframe.MemFlags;
import org.clframe.MemObjectType;
import org.clframe.QueueProperties;
import org.clframe.Range;
import org.clframe.SamplerProperties;
import org.clframe.Version;
import org.clframe.raw.CL;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("plain")
class ValuesTest {
  @Test
  void flagsCombineAndKeepUnknownBits() {
    MemFlags flags = MemFlags.READ_ONLY.or(MemFlags.HOST_NO_ACCESS).or(MemFlags.of(1L << 63));
    assertEquals("READ_ONLY | HOST_NO_ACCESS | 0x8000000000000000", flags.toString());
    assertTrue(flags.contains(MemFlags.READ_ONLY));
    assertFalse(flags.contains(MemFlags.READ_ONLY.or(MemFlags.WRITE_ONLY)));
    assertSame(MemFlags.READ_ONLY, flags.and(MemFlags.READ_ONLY));
    assertEquals(MemFlags.of(0), flags.without(flags));
    assertEquals(0xFFFF_FFFFL, DeviceType.ALL.value());
  }

  @Test
  void enumerationsKeepUnknownValues() {
    assertSame(ChannelOrder.RGBA, ChannelOrder.of(CL.CL_RGBA));
    assertEquals(ChannelOrder.of(-2), ChannelOrder.of(-2));
    assertEquals("0xfffffffe", ChannelOrder.of(-2).toString());
    assertEquals("-9999", ErrorCode.of(-9999).toString());
  }

  @Test
  void versionsAreOrdered() {
    assertTrue(new Version(1, 2).compareTo(new Version(1, 10)) < 0);
    assertTrue(new Version(1023, 0).compareTo(new Version(3, 0, 4095)) > 0);
    assertEquals("0.9.5", new Version(0, 9, 5).toString());
    assertThrows(IllegalArgumentException.class, () -> new Version(1, 1024));
  }

  @Test
  void theFieldsThatARecordLeavesOutAreZero() {
    assertEquals(
        new ImageDesc(MemObjectType.IMAGE2D, 4, 2, 0, 0, 64, 0, 0, 0, null),
        new ImageDesc(MemObjectType.IMAGE2D, 4, 2).withRowPitch(64));
  }

  @Test
  void propertyListsAreImmutableAndTyped() {
    SamplerProperties empty = new SamplerProperties();
    SamplerProperties list =
        empty.withLodMaxKhr(2.5f).withNormalizedCoords(false).with(0x7777, 1, 2);
    assertEquals(Optional.of(2.5f), list.lodMaxKhr());
    assertEquals(Optional.of(false), list.normalizedCoords());
    assertEquals(Optional.empty(), list.filterMode());
    assertArrayEquals(new long[] {1, 2}, list.get(0x7777).orElseThrow());
    assertEquals(Set.of(), empty.keys());
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT, () -> new QueueProperties().withSize(1L << 32), "32 bits");
  }

  @Test
  void thePartsOfARangeAgreeInDimensions() {
    Range range = Range.of(8, 4).withOffset(1, 2).withLocalSize(4, 2);
    assertEquals("Range[8, 4] local [4, 2] offset [1, 2]", range.toString());
    assertEquals(range, Range.of(8, 4).withLocalSize(4, 2).withOffset(1, 2));
    assertThrows(IllegalArgumentException.class, () -> range.withLocalSize(4));
    assertThrows(IllegalArgumentException.class, () -> Range.of(1, -1));
  }

  @Test
  void typedValuesRefuseWhatTheyCannotHold() {
    assertEquals("(uchar2)(0, 255)", KernelValue.ofUchar(0, 255).toString());
    assertEquals("(ulong)(18446744073709551615)", KernelValue.ofUlong(-1).toString());
    assertEquals(16, KernelValue.ofFloat(1, 2, 3).toByteArray().length);
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofUint(-1L));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofChar(128));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofHalf(1e5));
    assertThrows(IllegalArgumentException.class, () -> KernelValue.ofInt(1, 2, 3, 4, 5));
  }
}
