package org.clframe;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The hand-written part of {@link Program}. */
abstract class ProgramCore extends OpenCLObject {
  /** The kernels that this object owns, by name. It is also their lock. */
  private final Map<String, Kernel> owned = new HashMap<>();

  ProgramCore(long id) {
    super(id);
  }

  /**
   * Returns the kernel of this name, which is the same object each time, and is closed with this
   * program. {@link Program#createKernel} makes one that is the caller's to close.
   *
   * @throws OpenCLException with the names of the program's kernels, if it has none of this name
   */
  public Kernel kernel(String name) {
    synchronized (owned) {
      Kernel kernel = owned.get(name);
      if (kernel == null || kernel.isMarkedClosed()) {
        kernel = ((Program) this).createKernel(name);
        owned.put(name, kernel);
      }
      return kernel;
    }
  }

  /** Returns all kernels, as {@link #kernel} does. */
  public List<Kernel> kernels() {
    return ((Program) this).kernelNames().stream().map(this::kernel).toList();
  }

  /** Releases the program, and the kernels that {@link #kernel} has returned. */
  @Override
  public void close() {
    synchronized (owned) {
      owned.values().forEach(Kernel::close);
      owned.clear();
      super.close();
    }
  }
}
