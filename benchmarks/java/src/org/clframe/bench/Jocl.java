package org.clframe.bench;

import static org.clframe.bench.Work.check;

import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The same work in JOCL, which can't take handles in. Its pointers are made once. */
@State(Scope.Thread)
public class Jocl {
  private final cl_command_queue queue;
  private final cl_kernel kernel;
  private final int[] step = {0};
  private final long[] size = {1024};
  private final Pointer[] arguments = {
    null, null, null, Pointer.to(new int[] {1024}), Pointer.to(new float[] {2}), Pointer.to(step)
  };

  public Jocl() {
    cl_platform_id[] platforms = new cl_platform_id[1];
    cl_device_id[] devices = new cl_device_id[1];
    check(CL.clGetPlatformIDs(1, platforms, null));
    check(CL.clGetDeviceIDs(platforms[0], CL.CL_DEVICE_TYPE_DEFAULT, 1, devices, null));
    cl_context context = CL.clCreateContext(null, 1, devices, null, null, null);
    queue = CL.clCreateCommandQueueWithProperties(context, devices[0], null, null);
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {Work.SOURCE}, null, null);
    check(CL.clBuildProgram(program, 0, null, null, null, null));
    kernel = CL.clCreateKernel(program, "work", null);
    for (int i = 0; i < 3; i++) {
      arguments[i] = Pointer.to(CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, 4096, null, null));
    }
  }

  void launch() {
    step[0]++;
    for (int i = 0; i < arguments.length; i++) {
      check(CL.clSetKernelArg(kernel, i, i < 3 ? Sizeof.cl_mem : Sizeof.cl_int, arguments[i]));
    }
    check(CL.clEnqueueNDRangeKernel(queue, kernel, 1, null, size, null, 0, null, null));
  }
}
