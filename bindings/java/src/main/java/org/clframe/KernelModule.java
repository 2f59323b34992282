package org.clframe;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The base of a class that {@code clframe-gen kernels} writes: a built program and its kernels. Any
 * thread may launch them. Its protected members are stable, so a class that one release wrote works
 * with later ones.
 */
public abstract class KernelModule implements AutoCloseable {
  private final Program program;
  private final Map<String, Kernel> kernels = new ConcurrentHashMap<>();

  /** Builds a module's source with the user's macros and options. */
  protected KernelModule(
      Context context, ProgramSource source, Map<String, ?> defines, String options) {
    ProgramSource whole = source.withDefines(Checks.given(defines, "defines")).withOptions(options);
    program = Checks.given(context, "context").build(whole);
  }

  /** The program that has the kernels. Closing the module closes it. */
  public final Program program() {
    return program;
  }

  /**
   * The kernel that has this name in OpenCL C, for its queries, or for a launch with a {@link
   * Buffer} or {@link SvmMemory}. Closing the module closes it.
   */
  public final Kernel kernel(String name) {
    return kernels.computeIfAbsent(name, program::createKernel);
  }

  /** Closes the program and its kernels. It never waits, and queued launches still run. */
  @Override
  public final void close() {
    kernels.values().forEach(Kernel::close);
    program.close();
  }
}
