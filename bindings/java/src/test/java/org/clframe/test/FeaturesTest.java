package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import org.clframe.AddressingMode;
import org.clframe.Buffer;
import org.clframe.BufferRegion;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.CommandBufferKhr;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.DevicePartition;
import org.clframe.DevicePartitionProperty;
import org.clframe.ErrorCode;
import org.clframe.FilterMode;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.Kernel;
import org.clframe.KernelValue;
import org.clframe.MapFlags;
import org.clframe.Mapping;
import org.clframe.MemObjectType;
import org.clframe.OpenCLException;
import org.clframe.Program;
import org.clframe.Range;
import org.clframe.Sampler;
import org.clframe.SvmMemory;
import org.clframe.Version;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Each feature on a real driver. Where the device lacks one, the refusal is tested instead. */
@Tag("real")
class FeaturesTest extends DeviceTest {
  private void assertAddWorks(Program program) {
    Buffer data = keep(context.bufferFrom(ramp(8, 1)));
    keep(program.createKernel("add")).launch(queue, Range.of(8), data, data, data, 3f);
    assertArrayEquals(ramp(8, 6), floats(data));
  }

  @Test
  void aKernelSamplesAnImage() {
    ImageFormat format = new ImageFormat(ChannelOrder.RGBA, ChannelType.FLOAT);
    ImageDesc row = new ImageDesc(MemObjectType.IMAGE2D, 2, 1);
    assertTrue(context.supportedImageFormats(MemObjectType.IMAGE2D).contains(format));
    Image source = keep(context.imageFrom(format, row, ramp(8, 1)));
    Image target = keep(context.createImage(format, row));
    assertEquals(format, target.format());
    Sampler clamped =
        keep(context.createSampler(false, AddressingMode.CLAMP_TO_EDGE, FilterMode.NEAREST));
    kernel(
            """
            kernel void shift(read_only image2d_t from, sampler_t sampler, write_only image2d_t to) {
              int2 at = (int2)(get_global_id(0), 0);
              write_imagef(to, at, read_imagef(from, sampler, at + (int2)(1, 0)));
            }
            """)
        .launch(queue, Range.of(2), source, clamped, target);
    float[] pixels = new float[8];
    queue.readImage(target, pixels);
    assertArrayEquals(new float[] {4, 5, 6, 7, 4, 5, 6, 7}, pixels);

    queue.fillImage(target, KernelValue.ofFloat(9, 9, 9, 9), new long[] {1});
    try (Mapping mapping = queue.mapImage(target, MapFlags.READ)) {
      assertArrayEquals(new float[] {7, 9}, mapping.segment().asSlice(12, 8).toArray(JAVA_FLOAT));
    }
  }

  @Test
  void subBuffersAndRectanglesReachTheirParts() {
    Buffer whole = keep(context.bufferFrom(ramp(1024, 1)));
    Buffer part = keep(whole.createSubBuffer(new BufferRegion(2048, 64)));
    assertEquals(whole, assertInstanceOf(Buffer.class, keep(part.associatedMemobject())));
    Buffer corner = keep(context.createBuffer(16));
    float[] expected = {517, 518, 521, 522};
    // PoCL 3.1 crashes if it copies a rectangle from a sub-buffer.
    queue.copyBufferRect(whole, corner, new long[] {8, 2}, new long[] {4, 129}, null, 16);
    assertArrayEquals(expected, floats(corner));
    float[] read = new float[4];
    queue.readBufferRect(
        part, MemorySegment.ofArray(read), new long[] {8, 2}, new long[] {4, 1}, null, 16);
    assertArrayEquals(expected, read);
  }

  @Test
  void aSubDeviceRunsKernels() {
    DevicePartition single = new DevicePartition().withByCounts(List.of(1L));
    if (!device.partitionProperties().contains(DevicePartitionProperty.BY_COUNTS)) {
      assertThrows(OpenCLException.class, () -> device.createSubDevices(single));
      return;
    }
    Device part = keep(device.createSubDevices(single).getFirst());
    assertEquals(1, part.maxComputeUnits());
    assertEquals(device, part.parentDevice());
    assertEquals(single, part.partitionType());
    context = keep(Context.create(part));
    queue = keep(context.createCommandQueue());
    assertAddWorks(keep(context.build(ADD)));
  }

  @Test
  void programsAreCompiledAndLinkedSeparately() {
    Program header = keep(context.createProgramWithSource("float scaled(float x, float by);"));
    Program library =
        keep(context.createProgramWithSource("float scaled(float x, float by) { return x * by; }"));
    Program user =
        keep(
            context.createProgramWithSource(
                "#include \"scaled.h\"\n"
                    + ADD.replace("(a[i] + b[i]) * scale", "scaled(a[i] + b[i], scale)")));
    library.compile();
    user.compile("", List.of(header), List.of("scaled.h"));
    assertAddWorks(keep(context.linkProgram(List.of(user, library))));
  }

  @Test
  void aBinaryBecomesAProgramAgain() {
    Program program = keep(context.createProgramWithBinary(keep(context.build(ADD)).binaries()));
    program.build();
    assertAddWorks(program);
  }

  @Test
  void spirvRuns() {
    int[][] instructions = {
      {0x07230203, 0x00010000, 0, 9, 0}, // The header.
      {0x20011, 4, 0x20011, 6}, // Capabilities: Addresses, Kernel.
      {0x3000E, 2, 2}, // Physical64, OpenCL.
      {0x4000F, 6, 1, 0x746573}, // %1 is the kernel "set".
      {0x20013, 2}, // %2 = void
      {0x40015, 3, 32, 0}, // %3 = uint
      {0x40020, 4, 5, 3}, // %4 = global uint*
      {0x40021, 5, 2, 4}, // %5 = void(%4)
      {0x4002B, 3, 6, 42}, // %6 = 42
      {0x50036, 2, 1, 0, 5}, // The function %1,
      {0x30037, 4, 7, 0x200F8, 8}, // with the parameter %7,
      {0x3003E, 7, 6, 0x100FD, 0x10038} // stores %6 through it.
    };
    int[] words = Arrays.stream(instructions).flatMapToInt(Arrays::stream).toArray();
    byte[] module = MemorySegment.ofArray(words).toArray(JAVA_BYTE);
    if (!isAtLeast(2, 1) || device.ilVersion().isEmpty()) {
      assertThrows(OpenCLException.class, () -> context.createProgramWithIl(module));
      return;
    }
    Program program = keep(context.createProgramWithIl(module));
    program.build();
    Buffer out = keep(context.createBuffer(4));
    keep(program.createKernel("set")).launch(queue, Range.of(1), out);
    assertArrayEquals(new int[] {42}, ints(out));
  }

  @Test
  void aCommandBufferIsRecordedOnceAndReplayed() {
    boolean usable =
        device.hasExtension("cl_khr_command_buffer")
            && device.extensionsWithVersion().stream()
                .filter(extension -> extension.name().equals("cl_khr_command_buffer"))
                .allMatch(extension -> extension.version().compareTo(new Version(0, 9, 5)) >= 0);
    if (!usable) {
      Expect.failure(
          ErrorCode.UNSUPPORTED, () -> CommandBufferKhr.create(queue), "cl_khr_command_buffer");
      return;
    }
    Buffer data = keep(context.bufferFrom(ramp(8, 1)));
    Kernel add = kernel(ADD);
    add.setArguments(data, data, data, 1);
    CommandBufferKhr commands = keep(CommandBufferKhr.create(queue));
    commands.ndRangeKernel(add, new long[] {8});
    commands.finishRecording();
    for (int replay = 0; replay < 3; replay++) {
      keep(commands.enqueueAsync()).await();
    }
    assertArrayEquals(ramp(8, 8), floats(data));
  }

  @Test
  void svmIsMappedRunAndRead() {
    if (!hasSvm()) {
      assertThrows(OpenCLException.class, () -> context.svmAlloc(32));
      return;
    }
    SvmMemory memory = keep(context.svmAlloc(32));
    try (Mapping mapping = queue.svmMap(memory)) {
      mapping.segment().copyFrom(MemorySegment.ofArray(ramp(8, 1)));
    }
    kernel(ADD).launch(queue, Range.of(8), memory, memory, memory, 2);
    float[] tail = new float[2];
    queue.svmRead(keep(memory.slice(24)), tail);
    assertArrayEquals(new float[] {24, 28}, tail);
  }
}
