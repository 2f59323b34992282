package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.clframe.test.support.Child;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The diagnoses are the runtime's, so these tests are about restarting the JVM for each probe. */
@Tag("fake")
@Tag("tools")
class DoctorTest {
  @Test
  void onTheClassPathItRunsAKernel() {
    String vendors =
        "OCL_ICD_VENDORS=" + Child.REPOSITORY.resolve("build/drivers/oclgrind/oclgrind.icd");
    Expect.contains(
        Child.java(List.of("org.clframe.CommandLine", "doctor"), vendors).successfulOutput(),
        "ok      Java " + System.getProperty("java.version"),
        "Oclgrind Simulator (Oclgrind) ran a test kernel",
        "Nothing: OpenCL works.");
  }

  @Test
  void onTheModulePathItOutlivesADriverThatCrashes(@TempDir Path folder) throws IOException {
    Path source = folder.resolve("driver.c");
    Path driver = folder.resolve("my driver.so");
    Files.writeString(
        source, "__attribute__((constructor)) void start(void) { *(volatile int*)8 = 0; }");
    Child.command(List.of("cc", "-shared", "-o", driver.toString(), source.toString()))
        .successfulOutput();
    Path module = Child.REPOSITORY.resolve("build/java/module");
    Child.Result result =
        Child.java(
            List.of("-p", module.toString(), "-m", "org.clframe/org.clframe.CommandLine", "doctor"),
            "--enable-native-access=org.clframe",
            "OCL_ICD_VENDORS=" + driver);
    assertEquals(1, result.status(), result.output());
    Expect.contains(result.output(), "the process crashed", "Install the driver " + driver);
    try (var reports = Files.newDirectoryStream(Child.REPOSITORY, "hs_err_*")) {
      assertFalse(reports.iterator().hasNext(), "the JVM left a crash report");
    }
  }
}
