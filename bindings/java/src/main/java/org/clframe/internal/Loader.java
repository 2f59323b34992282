package org.clframe.internal;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.Optional;
import org.clframe.OpenCLException;
import org.clframe.abi.Abi;

/** The ICD loader, as the raw layer opens it. */
public final class Loader {
  private static final List<String> NAMES = names();
  private static final Optional<SymbolLookup> LIBRARY = open();

  private Loader() {}

  /** If there is no loader, or it lacks the function, each call of the handle says so. */
  public static MethodHandle function(String name, FunctionDescriptor descriptor) {
    if (LIBRARY.isEmpty()) {
      return Linking.failing(descriptor, noLoader(name));
    }
    Optional<MemorySegment> address = find(name);
    return address.isPresent()
        ? Linking.direct(address.get(), descriptor)
        : Linking.failing(
            descriptor, Errors.unsupported(name, "the OpenCL loader lacks this function"));
  }

  static Optional<MemorySegment> find(String name) {
    return LIBRARY.orElseThrow(() -> noLoader(name)).find(name);
  }

  private static List<String> names() {
    String chosen = System.getenv("CLFRAME_OPENCL");
    String system = System.getProperty("os.name");
    if (chosen != null && !chosen.isEmpty()) {
      return List.of(chosen);
    } else if (system.startsWith("Windows")) {
      return List.of("OpenCL.dll");
    } else if (system.startsWith("Mac")) {
      return List.of("/System/Library/Frameworks/OpenCL.framework/OpenCL", "libOpenCL.1.dylib");
    }
    return List.of("libOpenCL.so.1", "libOpenCL.so");
  }

  private static Optional<SymbolLookup> open() {
    for (String name : NAMES) {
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
            + String.join(", ", NAMES)
            + ". Install one, or set CLFRAME_OPENCL to its path";
    return Errors.of(Abi.CLF_NO_LOADER, "CLF_NO_LOADER", call, problem);
  }
}
