package org.clframe.raw;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.clframe.ErrorCode;
import org.clframe.internal.Errors;
import org.clframe.internal.Loader;

/** The addresses of one platform's extension functions, for the raw layer. */
final class ExtensionTable {
  private final MemorySegment platform;

  /** The extensions that the platform and its devices list, or null if they are not checked. */
  private final Set<String> listed;

  private final Map<String, MemorySegment> addresses = new ConcurrentHashMap<>();

  private interface TextQuery {
    int ask(long size, MemorySegment value, MemorySegment sizeResult);
  }

  private ExtensionTable(MemorySegment platform, Set<String> listed) {
    this.platform = platform;
    this.listed = listed;
  }

  static ExtensionTable checked(MemorySegment platform) {
    return new ExtensionTable(platform, listedBy(platform));
  }

  static ExtensionTable unchecked(MemorySegment platform) {
    return new ExtensionTable(platform, null);
  }

  MemorySegment find(String function, String extension) {
    MemorySegment known = addresses.get(function);
    if (known != null) {
      return known;
    }
    // Loaders answer some names whatever the driver has, so an address alone proves nothing.
    if (listed != null && !listed.contains(extension)) {
      throw Errors.unsupported(function, "the platform and its devices don't list " + extension);
    }
    return addresses.computeIfAbsent(function, this::lookUp);
  }

  private MemorySegment lookUp(String function) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocateFrom(function);
      // A platform before 1.2 has no slot for the look-up, and calling it would crash.
      boolean old =
          platformText(platform, CL.CL_PLATFORM_VERSION).matches("(?s)OpenCL 1\\.[01]\\b.*");
      MemorySegment address =
          old ? NULL : CL.clGetExtensionFunctionAddressForPlatform(platform, name);
      if (address.equals(NULL)) {
        address = Loader.find(function).orElse(NULL);
      }
      // This look-up may answer for another platform, but some loaders' own functions need it.
      if (address.equals(NULL) && (old || listed == null)) {
        address = CL.clGetExtensionFunctionAddress(name);
      }
      if (address.equals(NULL)) {
        throw Errors.unsupported(function, "neither the platform nor the loader has this function");
      }
      return address;
    }
  }

  private static Set<String> listedBy(MemorySegment platform) {
    StringBuilder names = new StringBuilder(platformText(platform, CL.CL_PLATFORM_EXTENSIONS));
    for (MemorySegment device : devices(platform)) {
      TextQuery query =
          (size, value, result) ->
              CL.clGetDeviceInfo(device, CL.CL_DEVICE_EXTENSIONS, size, value, result);
      names.append(' ').append(text("clGetDeviceInfo", query));
    }
    return new HashSet<>(List.of(names.toString().split("\\s+")));
  }

  private static List<MemorySegment> devices(MemorySegment platform) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment found = arena.allocate(JAVA_INT);
      int status = CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, 0, NULL, found);
      int count = found.get(JAVA_INT, 0);
      if (status == CL.CL_DEVICE_NOT_FOUND || (status == CL.CL_SUCCESS && count == 0)) {
        return List.of();
      }
      check("clGetDeviceIDs", status);
      MemorySegment devices = arena.allocate(ADDRESS, count);
      check(
          "clGetDeviceIDs",
          CL.clGetDeviceIDs(platform, CL.CL_DEVICE_TYPE_ALL, count, devices, NULL));
      return devices.elements(ADDRESS).map(device -> device.get(ADDRESS, 0)).toList();
    }
  }

  private static String platformText(MemorySegment platform, int name) {
    return text(
        "clGetPlatformInfo",
        (size, value, result) -> CL.clGetPlatformInfo(platform, name, size, value, result));
  }

  private static String text(String call, TextQuery query) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment size = arena.allocate(JAVA_LONG);
      check(call, query.ask(0, NULL, size));
      MemorySegment value = arena.allocate(size.get(JAVA_LONG, 0) + 1);
      check(call, query.ask(value.byteSize() - 1, value, NULL));
      return value.getString(0);
    }
  }

  private static void check(String call, int status) {
    if (status != CL.CL_SUCCESS) {
      throw Errors.of(status, "CL_" + ErrorCode.of(status), call, "can't list the extensions");
    }
  }
}
