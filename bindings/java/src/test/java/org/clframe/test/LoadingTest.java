package org.clframe.test;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.clframe.Device;
import org.clframe.DeviceType;
import org.clframe.ErrorCode;
import org.clframe.Platform;
import org.clframe.raw.CL;
import org.clframe.test.support.Child;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What a user sees when a part is missing. */
@Tag("fake")
class LoadingTest {
  @OwnProcess("CLFRAME_OPENCL=/nowhere/libOpenCL.so")
  void withoutALoaderEachUseListsTheNamesTried() {
    assertEquals("GPU", DeviceType.GPU.toString());
    for (int attempt = 0; attempt < 2; attempt++) {
      Expect.failure(ErrorCode.NO_LOADER, Platform::all, "/nowhere/libOpenCL.so");
      Expect.failure(
          ErrorCode.NO_LOADER, () -> CL.clGetPlatformIDs(0, NULL, NULL), "/nowhere/libOpenCL.so");
    }
  }

  @EnabledOnOs(OS.LINUX)
  @OwnProcess("CLFRAME_OPENCL=libm.so.6")
  void aFunctionThatTheLoaderLacksIsAnError() {
    Expect.failure(ErrorCode.UNSUPPORTED, () -> CL.clFinish(NULL), "clFinish");
  }

  @OwnProcess("FAKE_OPENCL=platforms 0")
  void withoutADriverThereAreNoPlatforms() {
    assertEquals(List.of(), Platform.all());
    Expect.failure(ErrorCode.NO_DEVICE, Device::preferred, "nstall");
  }

  @OwnProcess("CLFRAME_LIBRARY=/nowhere/libclframe.so")
  void withoutTheShimOnlyTheRawLayerWorks() {
    for (int attempt = 0; attempt < 2; attempt++) {
      Expect.failure(
          ErrorCode.LIBRARY_MISMATCH,
          Platform::all,
          "no file /nowhere/libclframe.so",
          "CLFRAME_LIBRARY");
    }
    MemorySegment count = Arena.ofAuto().allocate(JAVA_INT);
    assertEquals(0, CL.clGetPlatformIDs(0, NULL, count));
    assertEquals(1, count.get(JAVA_INT, 0));
  }

  void listPlatforms() {
    System.out.println(Platform.all());
  }

  private static String outputWith(Path library) {
    return Child.run(LoadingTest.class, "listPlatforms", "CLFRAME_LIBRARY=" + library).output();
  }

  private static byte[] shim() throws IOException {
    String path = System.getenv("CLFRAME_LIBRARY");
    if (path != null) {
      return Files.readAllBytes(Path.of(path));
    }
    // scripts/test-cross tests the packaged jar.
    try (var packaged =
        Platform.class.getResourceAsStream("internal/native/windows-x86_64/clframe.dll")) {
      return packaged.readAllBytes();
    }
  }

  @Test
  void anotherLibraryIsNamed() {
    Expect.contains(outputWith(Fake.LIBRARY), "libfake_opencl.", "is not libclframe");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aShimForAnotherArchitectureIsNamed(@TempDir Path folder) throws IOException {
    byte[] bytes = shim();
    bytes[18] = 21; // ELF's e_machine: 64-bit PowerPC.
    Expect.contains(outputWith(Files.write(folder.resolve("other.so"), bytes)), "Power PC 64");
  }

  @Test
  void aShimWithoutAFunctionIsRefusedAtOnce(@TempDir Path folder) throws IOException {
    String bytes = new String(shim(), "ISO-8859-1");
    byte[] older =
        bytes.replace("clf_buffer_pool_trim", "clf_buffer_pool_trix").getBytes("ISO-8859-1");
    Expect.contains(
        outputWith(Files.write(folder.resolve("old.so"), older)), "old.so", "clf_buffer_pool_trim");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aShimInsideThePackageIsFound(@TempDir Path folder) throws IOException {
    String platform = "linux-" + System.getProperty("os.arch").replace("amd64", "x86_64");
    Path place = Files.createDirectories(folder.resolve("org/clframe/internal/native/" + platform));
    Files.write(place.resolve("libclframe.so"), shim());
    String classes = folder + ":" + System.getProperty("java.class.path");
    Child.Result result =
        Child.run(
            LoadingTest.class, "listPlatforms", "CLFRAME_LIBRARY=", "--class-path=" + classes);
    Expect.contains(result.successfulOutput(), "Platform[Fake 0]");
  }

  @Test
  @EnabledOnOs(OS.WINDOWS)
  void oldCopiesOfTheShimAreDeleted(@TempDir Path folder) throws IOException {
    String tmpdir = "-Djava.io.tmpdir=" + folder;
    Child.run(LoadingTest.class, "listPlatforms", tmpdir).successfulOutput();
    File old = folder.toFile().listFiles()[0];
    Child.run(LoadingTest.class, "listPlatforms", tmpdir).successfulOutput();
    assertEquals(2, folder.toFile().list().length, "a new copy may be about to be loaded");

    assertTrue(old.setLastModified(System.currentTimeMillis() - Duration.ofHours(1).toMillis()));
    Child.run(LoadingTest.class, "listPlatforms", tmpdir).successfulOutput();
    assertFalse(old.exists());
    assertEquals(2, folder.toFile().list().length);
  }
}
