package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.clframe.AddressingMode;
import org.clframe.Buffer;
import org.clframe.BufferRegion;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.Event;
import org.clframe.FilterMode;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.Kernel;
import org.clframe.Mapping;
import org.clframe.MemObjectType;
import org.clframe.OpenCLException;
import org.clframe.OpenCLObject;
import org.clframe.Range;
import org.clframe.Sampler;
import org.clframe.test.support.Child;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;

/** The scenarios of tests/conformance/README.md. */
@Tag("fake")
class ConformanceTest {
  private static final String[] SCENARIOS = {
    "vector_add", "transfers", "images", "maps", "queries"
  };

  private final Deque<OpenCLObject> made = new ArrayDeque<>();
  private final MemorySegment x = floats(i -> i);
  private final MemorySegment y = floats(_ -> 1);
  private MemorySegment host;
  private Context context;
  private CommandQueue queue;

  private static MemorySegment floats(Function<Integer, Integer> element) {
    MemorySegment memory = Arena.ofAuto().allocate(JAVA_FLOAT, 16);
    for (int i = 0; i < 16; i++) {
      memory.setAtIndex(JAVA_FLOAT, i, element.apply(i));
    }
    return memory;
  }

  private static void assertFloats(MemorySegment expected, MemorySegment actual) {
    assertArrayEquals(expected.toArray(JAVA_FLOAT), actual.toArray(JAVA_FLOAT));
  }

  private <T extends OpenCLObject> T keep(T object) {
    made.push(object);
    return object;
  }

  private void run(String scenario) {
    host = floats(_ -> -1);
    try {
      context = keep(Context.create(Device.preferred()));
      queue = keep(context.createCommandQueue());
      switch (scenario) {
        case "vector_add" -> vectorAdd();
        case "transfers" -> transfers();
        case "images" -> images();
        case "maps" -> maps();
        default -> queries();
      }
    } finally {
      while (!made.isEmpty()) {
        made.pop().close();
      }
    }
  }

  private void vectorAdd() {
    String source =
        "kernel void add(global const float* a, global const float* b, global float* out,"
            + " float scale) {}";
    Kernel add = keep(keep(context.build(source)).createKernel("add"));
    Buffer a = keep(context.bufferFrom(x));
    Buffer b = keep(context.bufferFrom(y));
    Buffer out = keep(context.createBuffer(64));
    add.launch(queue, Range.of(16), a, b, out, 2.0);
    add.launch(queue, Range.of(16), a, b, out, 3.0);
    queue.readBuffer(out, host);
    assertFloats(floats(i -> (i + 1) * 3), host);
  }

  private void transfers() {
    Buffer a = keep(context.createBuffer(64));
    Buffer b = keep(context.createBuffer(64));
    queue.writeBuffer(a, x);
    Event gate = keep(context.createUserEvent());
    Event copied = keep(queue.copyBufferAsync(a, b, 0, 0, 64, gate));
    gate.setStatus(0);
    copied.await();
    queue.fillBuffer(b, new byte[4], 0, 16);
    queue.readBuffer(b, host);
    assertFloats(floats(i -> i < 4 ? 0 : i), host);
    queue.finish();
  }

  private void images() {
    ImageFormat format = new ImageFormat(ChannelOrder.RGBA, ChannelType.UNSIGNED_INT8);
    Image image = keep(context.createImage(format, new ImageDesc(MemObjectType.IMAGE2D, 4, 4)));
    Sampler sampler = keep(context.createSampler(false, AddressingMode.CLAMP, FilterMode.NEAREST));
    queue.writeImage(image, x);
    queue.readImage(image, host);
    assertFloats(x, host);
    assertEquals(4, image.width());
    assertSame(FilterMode.NEAREST, sampler.filterMode());
  }

  private void maps() {
    Buffer whole = keep(context.createBuffer(256));
    queue.writeBuffer(keep(whole.createSubBuffer(new BufferRegion(128, 64))), x);
    try (Mapping mapping = queue.mapBuffer(whole, null, 128, 64)) {
      assertFloats(x, mapping.segment());
    }
    queue.finish();
  }

  private void queries() {
    Device device = Device.preferred();
    assertEquals("Fake device 0.0", device.name());
    assertEquals(4, device.maxComputeUnits());
    assertArrayEquals(new long[] {1024, 1024, 64}, device.maxWorkItemSizes());
    assertEquals(1, context.numDevices());
    assertEquals(context, keep(queue.context()));
  }

  @OwnProcess("CLFRAME_CACHE=off")
  void theDriverSeesTheSameCallsAsFromC() throws IOException {
    for (String scenario : SCENARIOS) {
      run(scenario);
      Fake.say("record");
      run(scenario);
      Path golden = Child.REPOSITORY.resolve("tests/conformance/traces/" + scenario + ".txt");
      assertEquals(
          withoutPolling(Files.readString(golden)), withoutPolling(Fake.say("trace")), scenario);
    }
  }

  /** To answer an interrupt, Java's wait flushes and asks for the status where C's just blocks. */
  private static List<String> withoutPolling(String trace) {
    return trace.lines().filter(line -> !line.matches("(clFlush|clGetEventInfo)\\(.*")).toList();
  }

  @OwnProcess("CLFRAME_CACHE=off")
  void eachFailedCallArrivesAndLeaksNothing() {
    for (String scenario : SCENARIOS) {
      run(scenario);
      int errors = 0;
      for (int call = 1; call == 1 || Fake.number("fired") == 1; call++) {
        String round = scenario + ", call " + call;
        Fake.say("fail * " + call);
        try {
          run(scenario);
        } catch (OpenCLException failure) {
          assertEquals(-9999, failure.code().value(), round + ": " + failure.getMessage());
          errors++;
        }
        Expect.eventually("nothing is left of " + round, () -> Fake.number("live") == 0);
        assertEquals("", Fake.say("problems"), round);
      }
      Fake.say("reset");
      assertTrue(errors > 0, scenario);
    }
  }
}
