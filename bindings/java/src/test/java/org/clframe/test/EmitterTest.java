package org.clframe.test;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.lang.foreign.GroupLayout;
import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.MemorySegment;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.clframe.test.support.Child;
import org.clframe.test.support.Fake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("fake")
@Tag("tools")
class EmitterTest {
  private static void run(List<String> command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), output);
  }

  @Test
  void keywordsCommentsAndStringsNeverBreakOrChangeTheCode(@TempDir Path out) throws Exception {
    Path project = Child.REPOSITORY.resolve("bindings/java");
    run(
        List.of(
            Fake.LIBRARY.resolve("../../bin/clframe-gen").normalize().toString(),
            "generate",
            "--headers=" + System.getenv("CLFRAME_TEST_HEADERS"),
            "--config=" + project.resolve("src/test/fixtures/awkward.yaml"),
            "--out=" + out));
    Path classes = out.resolve("classes");
    List<String> javac = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/javac"));
    javac.addAll(
        List.of("-J-XX:TieredStopAtLevel=1", "-Xlint:all", "-Werror", "-d", classes.toString()));
    for (Path root : List.of(project.resolve("src/main/java"), out.resolve("bindings/java"))) {
      try (Stream<Path> files = Files.walk(root)) {
        files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(javac::add);
      }
    }
    run(javac);

    try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, null)) {
      assertEquals(
          "*/ \"quoted\" \\u000a {x} /** \n\té",
          loader.loadClass("org.clframe.raw.CL").getField("CL_TEST_TEXT").get(null));
      Class<?> record = loader.loadClass("org.clframe.raw.cl_test_record");
      GroupLayout layout = (GroupLayout) record.getField("LAYOUT").get(null);
      assertEquals(64, layout.byteSize());
      assertEquals(16, layout.byteOffset(PathElement.groupElement("hashCode")));
      assertEquals(52L, record.getField("HIGH_OFFSET").get(null));
      assertEquals(int.class, record.getMethod("class_", MemorySegment.class).getReturnType());
    }
  }
}
