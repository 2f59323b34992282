package org.clframe.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.clframe.AddressingMode;
import org.clframe.Buffer;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.CommandQueue;
import org.clframe.CommandQueueProperties;
import org.clframe.Context;
import org.clframe.ContextProperties;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.FilterMode;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.Kernel;
import org.clframe.KernelArgAddressQualifier;
import org.clframe.MemObjectType;
import org.clframe.NameVersion;
import org.clframe.OpenCLException;
import org.clframe.OpenCLObject;
import org.clframe.Program;
import org.clframe.QueueProperties;
import org.clframe.Sampler;
import org.clframe.Version;
import org.clframe.raw.CL;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class QueriesTest extends DeviceTest {
  /** The methods without parameters that do more than ask. */
  private static final String ACTIONS = "create.*|duplicate|.*Async|toFuture|glObjectInfo";

  @Test
  void everyQueryHasItsDeclaredTypeOrIsRefusedByTheDriver() throws IllegalAccessException {
    CommandQueue timed =
        keep(context.createCommandQueue(null, CommandQueueProperties.PROFILING_ENABLE));
    Kernel kernel = kernel(ADD);
    Buffer buffer = keep(context.createBuffer(64));
    Event event = keep(timed.writeBufferAsync(buffer, new byte[64]));
    event.await();
    ImageFormat format = new ImageFormat(ChannelOrder.RGBA, ChannelType.FLOAT);
    Image image = keep(context.createImage(format, new ImageDesc(MemObjectType.IMAGE2D, 2, 2)));
    Sampler sampler = keep(context.createSampler(true, AddressingMode.REPEAT, FilterMode.LINEAR));
    int answered = 0;
    for (OpenCLObject object :
        List.of(
            device.platform(),
            device,
            context,
            timed,
            keep(kernel.program()),
            kernel,
            buffer,
            image,
            sampler,
            event)) {
      for (Method query : object.getClass().getMethods()) {
        if (query.getParameterCount() > 0
            || query.getReturnType() == void.class
            || query.getDeclaringClass() == Object.class
            || query.getName().matches(ACTIONS)) {
          continue;
        }
        try {
          if (query.invoke(object) instanceof OpenCLObject result) {
            keep(result);
          }
          answered++;
        } catch (InvocationTargetException wrapper) {
          OpenCLException refusal =
              assertInstanceOf(OpenCLException.class, wrapper.getCause(), query::toString);
          assertNotEquals(ErrorCode.BAD_DRIVER_REPLY, refusal.code(), refusal.getMessage());
          assertNotEquals(ErrorCode.INTERNAL_ERROR, refusal.code(), refusal.getMessage());
        }
      }
    }
    assertTrue(answered > 130, answered + " queries were answered");
  }

  @Test
  void queriesGiveTypedValues() {
    assertTrue(device.platform().devices(device.type()).contains(device));
    assertEquals(device.name() + "\0", new String(device.getInfo(CL.CL_DEVICE_NAME), UTF_8));
    assertTrue(device.hasExtension(device.extensions().getFirst()));
    assertEquals(List.of(device), context.devices());
    Kernel add = kernel(ADD);
    assertEquals("scale", add.argName(3));
    assertSame(KernelArgAddressQualifier.GLOBAL, add.argAddressQualifier(0));
    assertEquals(List.of("add"), keep(add.program()).kernelNames());
    assertNull(keep(context.createBuffer(4)).associatedMemobject());
    Expect.failure(ErrorCode.INVALID_ARGUMENT, () -> add.argName(1L << 32), "32 bits");
    if (isAtLeast(3, 0)) {
      assertTrue(device.numericVersion().compareTo(new Version(1, 2)) >= 0);
      assertEquals(
          Set.copyOf(device.extensions()),
          Set.copyOf(device.extensionsWithVersion().stream().map(NameVersion::name).toList()));
    }
  }

  @Test
  @Tag("fake")
  void oddRepliesAreKeptOrRefused() {
    Fake.say("reply " + CL.CL_DEVICE_LOCAL_MEM_TYPE + " u32 77");
    assertEquals(77, device.localMemType().value());
    Fake.say("reply " + CL.CL_DEVICE_VENDOR_ID + " u32 0xFFFFFFFF");
    assertEquals(0xFFFF_FFFFL, device.vendorId());
    Fake.say("reply " + CL.CL_DEVICE_VENDOR + " hex 41ff4200");
    assertEquals("A\uFFFDB", device.vendor());
    Fake.say("reply " + CL.CL_DEVICE_MAX_SAMPLERS + " hex 01");
    Expect.failure(ErrorCode.BAD_DRIVER_REPLY, device::maxSamplers);
  }

  @Test
  void propertyListsComeBackAsTheyWentIn() {
    ContextProperties given = new ContextProperties().withPlatform(device.platform());
    assertEquals(given, keep(Context.create(device, given)).properties());
    QueueProperties profiling =
        new QueueProperties().withProperties(CommandQueueProperties.PROFILING_ENABLE);
    if (isAtLeast(3, 0)) {
      assertEquals(
          profiling,
          keep(context.createCommandQueueWithProperties(profiling, device)).propertiesArray());
    } else {
      Expect.failure(
          ErrorCode.UNSUPPORTED,
          () -> context.createCommandQueueWithProperties(profiling, device),
          "2.0");
    }
  }

  @Test
  void anErrorHasItsCodeNameAndCall() {
    Program program = keep(context.build(ADD));
    OpenCLException failure =
        Expect.failure(ErrorCode.INVALID_KERNEL_NAME, () -> program.createKernel("sub"));
    assertEquals("CL_INVALID_KERNEL_NAME", failure.name());
    assertEquals("clCreateKernel", failure.call());
    assertEquals(0, failure.commandStatus());
  }

  @Test
  void aBuildErrorCarriesTheLog() {
    OpenCLException failure =
        Expect.failure(
            ErrorCode.BUILD_PROGRAM_FAILURE, () -> context.build("#error no good\n"), "no good");
    Expect.contains(failure.log(), "no good");
  }
}
