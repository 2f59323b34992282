package org.clframe;

/** An object of another library, such as a plan. {@code clframe-gen library} writes its class. */
public abstract class LibraryHandle extends OpenCLObject {
  /** Takes over the handle that is the next of a function's outputs. */
  protected LibraryHandle(LibraryFunction.Outputs outputs) {
    super(outputs.nextLong());
  }
}
