package org.clframe.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;
import org.clframe.OpenCLException;
import org.clframe.abi.Abi;

/** The ICD loader of the raw layer: the one that libclframe uses, if that is installed. */
public final class Loader {
  private Loader() {}

  /** If there is no loader, or it lacks the function, each call of the handle says so. */
  public static MethodHandle function(String name, FunctionDescriptor descriptor) {
    try {
      MemorySegment address =
          find(name)
              .orElseThrow(() -> Errors.unsupported(name, "the OpenCL loader lacks this function"));
      return Linking.direct(address, descriptor);
    } catch (OpenCLException failure) {
      return Linking.failing(descriptor, failure);
    }
  }

  public static Optional<MemorySegment> find(String name) {
    try {
      long address = askRuntime(name);
      return address == 0 ? Optional.empty() : Optional.of(MemorySegment.ofAddress(address));
    } catch (OpenCLException noLibraryOrNoLoader) {
      return open().orElseThrow(() -> noLoader(name)).find(name);
    }
  }

  private static long askRuntime(String name) {
    Stack stack = Stack.enter();
    long mark = stack.cursor();
    try {
      MemorySegment text = stack.copy(MemorySegment.ofArray(name.getBytes(UTF_8)));
      MemorySegment result = stack.copy(MemorySegment.ofArray(new long[1]));
      stack.check(Abi.clf_loader_function(stack.pointer, text, text.byteSize(), result));
      return Memory.getLong(result.address());
    } finally {
      stack.leave(mark);
    }
  }

  /** The names that libclframe tries, in its order. */
  private static List<String> names() {
    String chosen = System.getenv("CLFRAME_OPENCL");
    String system = System.getProperty("os.name");
    if (chosen != null && !chosen.isEmpty()) {
      return List.of(chosen);
    } else if (system.startsWith("Windows")) {
      return List.of("OpenCL.dll");
    } else if (system.startsWith("Mac")) {
      return List.of("libOpenCL.1.dylib", "/System/Library/Frameworks/OpenCL.framework/OpenCL");
    }
    return List.of("libOpenCL.so.1", "libOpenCL.so");
  }

  private static Optional<SymbolLookup> open() {
    for (String name : names()) {
      Optional<SymbolLookup> library = Linking.open(name);
      if (library.isPresent()) {
        return library;
      }
    }
    return Optional.empty();
  }

  private static OpenCLException noLoader(String call) {
    String problem =
        "no OpenCL loader could be opened; tried "
            + String.join(", ", names())
            + ". Install one, or set CLFRAME_OPENCL to its path";
    return Errors.of(Abi.CLF_NO_LOADER, "CLF_NO_LOADER", call, problem);
  }
}
