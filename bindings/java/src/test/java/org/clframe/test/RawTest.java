package org.clframe.test;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.atomic.AtomicInteger;
import org.clframe.Buffer;
import org.clframe.Context;
import org.clframe.ErrorCode;
import org.clframe.Platform;
import org.clframe.abi.Frame;
import org.clframe.raw.CL;
import org.clframe.raw.CLCallbacks;
import org.clframe.raw.CLExtensions;
import org.clframe.raw.cl_buffer_region;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class RawTest extends DeviceTest {
  private static final AtomicInteger DESTROYED = new AtomicInteger();

  private static MemorySegment handle(long address) {
    return MemorySegment.ofAddress(address);
  }

  @Test
  void aKernelRunsThroughTheRawLayerAlone() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment devices = arena.allocateFrom(ADDRESS, handle(device.nativeHandle()));
      MemorySegment status = arena.allocate(JAVA_INT);
      MemorySegment data = arena.allocateFrom(JAVA_FLOAT, ramp(8, 1));
      MemorySegment raw = CL.clCreateContext(NULL, 1, devices, NULL, NULL, status);
      MemorySegment commands = CL.clCreateCommandQueue(raw, devices.get(ADDRESS, 0), 0, status);
      MemorySegment source = arena.allocateFrom(ADDRESS, arena.allocateFrom(ADD));
      MemorySegment program = CL.clCreateProgramWithSource(raw, 1, source, NULL, status);
      assertEquals(0, CL.clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
      MemorySegment add = CL.clCreateKernel(program, arena.allocateFrom("add"), status);
      MemorySegment buffer = CL.clCreateBuffer(raw, CL.CL_MEM_COPY_HOST_PTR, 32, data, status);
      for (int index = 0; index < 3; index++) {
        assertEquals(0, CL.clSetKernelArg(add, index, 8, arena.allocateFrom(ADDRESS, buffer)));
      }
      assertEquals(0, CL.clSetKernelArg(add, 3, 4, arena.allocateFrom(JAVA_FLOAT, 3f)));
      MemorySegment size = arena.allocateFrom(JAVA_LONG, 8);
      assertEquals(0, CL.clEnqueueNDRangeKernel(commands, add, 1, NULL, size, NULL, 0, NULL, NULL));
      assertEquals(
          0, CL.clEnqueueReadBuffer(commands, buffer, CL.CL_TRUE, 0, 32, data, 0, NULL, NULL));
      assertArrayEquals(ramp(8, 6), data.toArray(JAVA_FLOAT));
      assertEquals(0, CL.clReleaseMemObject(buffer) | CL.clReleaseKernel(add));
      assertEquals(0, CL.clReleaseProgram(program) | CL.clReleaseCommandQueue(commands));
      assertEquals(0, CL.clReleaseContext(raw));
    }
  }

  private static void destroyed(MemorySegment memory, MemorySegment data) {
    DESTROYED.set((int) data.address());
  }

  @Test
  @SuppressWarnings("restricted")
  void structsAndCallbacksCrossTheRawLayer() throws ReflectiveOperationException {
    FunctionDescriptor type = CLCallbacks.clSetMemObjectDestructorCallback_pfn_notify;
    MethodHandle target =
        MethodHandles.lookup().findStatic(RawTest.class, "destroyed", type.toMethodType());
    MemorySegment callback = Linker.nativeLinker().upcallStub(target, type, Arena.global());
    try (Frame frame = Frame.open()) {
      MemorySegment region = cl_buffer_region.allocate(frame);
      cl_buffer_region.size(region, 48);
      MemorySegment whole = handle(keep(context.createBuffer(256)).nativeHandle());
      MemorySegment part =
          CL.clCreateSubBuffer(whole, 0, CL.CL_BUFFER_CREATE_TYPE_REGION, region, NULL);
      assertEquals(0, CL.clSetMemObjectDestructorCallback(part, callback, handle(77)));
      try (Buffer adopted = Buffer.adoptNative(part.address())) {
        assertEquals(48, adopted.size());
      }
    }
    Expect.eventually("the callback ran", () -> DESTROYED.get() == 77);
  }

  @Tag("fake")
  @OwnProcess("FAKE_OPENCL=platforms 3; extension 2 cl_khr_terminate_context none")
  void extensionsAreResolvedForEachPlatform() {
    for (Platform platform : Platform.all()) {
      Context owner = keep(Context.create(platform.devices()));
      CLExtensions functions = CLExtensions.of(handle(platform.nativeHandle()));
      Executable raw = () -> functions.clTerminateContextKHR(handle(owner.nativeHandle()));
      if (platform.name().equals("Fake 2")) {
        Expect.failure(ErrorCode.UNSUPPORTED, raw, "cl_khr_terminate_context");
        Expect.failure(ErrorCode.UNSUPPORTED, owner::terminateKhr, "cl_khr_terminate_context");
      } else {
        assertEquals(0, functions.clTerminateContextKHR(handle(owner.nativeHandle())));
        owner.terminateKhr();
      }
    }
    assertEquals(4, Fake.number("count clTerminateContextKHR"));
  }

  @Test
  @Tag("fake")
  void nativeHandlesAreLentRetainedOrAdopted() {
    Buffer buffer = context.createBuffer(16);
    long handle = buffer.nativeHandle();
    assertEquals(1, Fake.number("references " + handle));
    Buffer retained = Buffer.fromNative(handle);
    assertEquals(buffer, retained);
    buffer.close();
    assertEquals(1, Fake.number("references " + handle));
    CL.clRetainMemObject(handle(handle));
    retained.close();
    Buffer adopted = Buffer.adoptNative(handle);
    assertEquals(1, Fake.number("references " + handle));
    adopted.close();
    assertEquals(0, Fake.number("references " + handle));
  }
}
