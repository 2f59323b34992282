package org.clframe.test;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.clframe.AddressingMode;
import org.clframe.Buffer;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.CommandQueueProperties;
import org.clframe.Context;
import org.clframe.ContextProperties;
import org.clframe.DeviceType;
import org.clframe.ErrorCode;
import org.clframe.FilterMode;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.Kernel;
import org.clframe.KernelArgAddressQualifier;
import org.clframe.MemFlags;
import org.clframe.MemObjectType;
import org.clframe.NameVersion;
import org.clframe.OpenCLException;
import org.clframe.Platform;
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
  private static final List<String> CONSTANTS =
      Stream.of(CL.class.getFields())
          .filter(field -> field.getType() == int.class)
          .map(Field::getName)
          .toList();

  private static final Set<Class<?>> PLAIN_TYPES =
      Set.of(
          long.class,
          boolean.class,
          String.class,
          DeviceType.class,
          MemFlags.class,
          CommandQueueProperties.class);

  /** One of the {@code clGet...Info} functions of the raw layer. */
  private interface RawQuery {
    int ask(MemorySegment handle, int name, long size, MemorySegment value, MemorySegment used);
  }

  /** Returns a value of one of the plain types as the driver would give it. */
  private static Object plain(Object value) throws ReflectiveOperationException {
    return switch (value) {
      case Long number -> number;
      case Boolean truth -> truth ? 1L : 0L;
      case String text -> text.strip();
      default -> value.getClass().getMethod("value").invoke(value);
    };
  }

  /**
   * Compares each method that is named after a constant with the driver's own answer to that
   * constant. Returns the names of the constants that were compared.
   */
  private static Set<String> compare(Object object, long handle, String prefix, RawQuery raw)
      throws ReflectiveOperationException {
    Set<String> compared = new TreeSet<>();
    for (Method query : object.getClass().getMethods()) {
      String name = prefix + query.getName().replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
      // Free memory and reference counts may change between two queries, only a device's own queue
      // has a size, and a kernel's work-group queries belong to another function.
      if (query.getParameterCount() > 0
          || !PLAIN_TYPES.contains(query.getReturnType())
          || !CONSTANTS.contains(name)
          || name.matches(
              ".*(FREE_MEMORY|REFERENCE_COUNT).*|CL_QUEUE_SIZE|CL_KERNEL_.*(SIZE|GROUP).*")) {
        continue;
      }
      MemorySegment value = Arena.ofAuto().allocate(1 << 16, 8);
      int constant = CL.class.getField(name).getInt(null);
      int status = raw.ask(MemorySegment.ofAddress(handle), constant, 1 << 16, value, NULL);
      Object answer;
      try {
        answer = query.invoke(object);
      } catch (InvocationTargetException wrapper) {
        // The runtime itself refuses the queries of versions and extensions that are not listed.
        ErrorCode code = assertInstanceOf(OpenCLException.class, wrapper.getCause()).code();
        assertEquals(code == ErrorCode.UNSUPPORTED ? code : ErrorCode.of(status), code, name);
        continue;
      }
      assertEquals(0, status, name);
      Object expected =
          answer instanceof String ? value.getString(0).strip() : value.get(JAVA_LONG, 0);
      assertEquals(expected, plain(answer), name);
      compared.add(name);
    }
    return compared;
  }

  @Test
  void numbersAndTextsAreThoseOfTheRawLayer() throws ReflectiveOperationException {
    Platform platform = device.platform();
    Kernel kernel = kernel(ADD);
    Buffer buffer = keep(context.createBuffer(64, MemFlags.READ_ONLY));
    ImageFormat format = new ImageFormat(ChannelOrder.RGBA, ChannelType.FLOAT);
    Image image = keep(context.createImage(format, new ImageDesc(MemObjectType.IMAGE2D, 2, 3)));
    Sampler sampler = keep(context.createSampler(true, AddressingMode.REPEAT, FilterMode.LINEAR));
    List<Set<String>> compared =
        List.of(
            compare(platform, platform.nativeHandle(), "CL_PLATFORM_", CL::clGetPlatformInfo),
            compare(device, device.nativeHandle(), "CL_DEVICE_", CL::clGetDeviceInfo),
            compare(context, context.nativeHandle(), "CL_CONTEXT_", CL::clGetContextInfo),
            compare(queue, queue.nativeHandle(), "CL_QUEUE_", CL::clGetCommandQueueInfo),
            compare(kernel, kernel.nativeHandle(), "CL_KERNEL_", CL::clGetKernelInfo),
            compare(buffer, buffer.nativeHandle(), "CL_MEM_", CL::clGetMemObjectInfo),
            compare(image, image.nativeHandle(), "CL_IMAGE_", CL::clGetImageInfo),
            compare(sampler, sampler.nativeHandle(), "CL_SAMPLER_", CL::clGetSamplerInfo));
    Expect.contains(
        compared.toString(),
        "CL_PLATFORM_VERSION",
        "CL_DEVICE_MAX_MEM_ALLOC_SIZE",
        "CL_DEVICE_IMAGE_SUPPORT",
        "CL_CONTEXT_NUM_DEVICES",
        "CL_QUEUE_PROPERTIES",
        "CL_KERNEL_FUNCTION_NAME",
        "CL_MEM_FLAGS",
        "CL_IMAGE_HEIGHT",
        "CL_SAMPLER_NORMALIZED_COORDS");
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
