package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.clframe.raw.CL;
import org.clframe.test.support.Child;
import org.clframe.test.support.Expect;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class InfoTest {
  /** PoCL sizes its memory by what is free, unless it has a limit. */
  private static final String STEADY = "POCL_MEMORY_LIMIT=1";

  private static Child.Result info(String arguments, String... settings) {
    return Child.java(List.of(("org.clframe.CommandLine " + arguments).split(" ")), settings);
  }

  private static JsonElement json(Child.Result result) {
    return JsonParser.parseString(result.successfulOutput());
  }

  private static JsonObject first(JsonElement owner, String list) {
    return owner.getAsJsonObject().getAsJsonArray(list).get(0).getAsJsonObject();
  }

  @Test
  @Tag("tools")
  void theJsonIsPythons() {
    assertEquals(
        json(Child.command(List.of("python", "-m", "clframe", "info", "--json"), STEADY)),
        json(info("info --json", STEADY)));
  }

  @Test
  @Tag("real")
  @Tag("tools")
  void numbersAndTextAreThoseOfClinfo() {
    JsonObject platform = first(json(info("info --json", STEADY)), "platforms");
    Map<String, JsonElement> ours = first(platform, "devices").asMap();
    ours.putAll(platform.asMap());
    int compared = 0;
    for (String line : Child.command(List.of("clinfo", "--raw"), STEADY).output().split("\n")) {
      String[] parts = line.replaceFirst("^\\[.*?]", "").strip().split("\\s+", 2);
      JsonElement value = ours.get(parts[0]);
      if (parts.length < 2 || value == null || !value.isJsonPrimitive()) {
        continue;
      }
      String theirs = parts[1];
      if (value.getAsJsonPrimitive().isBoolean()) {
        assertEquals(theirs, value.getAsBoolean() ? "CL_TRUE" : "CL_FALSE", line);
      } else if (value.getAsJsonPrimitive().isNumber()) {
        assertEquals(BigInteger.valueOf(Long.decode(theirs)), value.getAsBigInteger(), line);
      } else if (parts[0].matches(".*(NAME|VENDOR|PROFILE|(DRIVER|DEVICE|PLATFORM|_C)_VERSION)")) {
        assertEquals(theirs, value.getAsString().strip(), line);
      } else {
        continue;
      }
      compared++;
    }
    assertTrue(compared > 50, compared + " values were compared");
  }

  @Test
  @Tag("fake")
  void oddRepliesStayValidJson() {
    String replies =
        "FAKE_OPENCL=reply %d hex 225c0a01c3a900; reply %d u32 77; reply %d u64 %s; reply %d hex 01"
            .formatted(
                CL.CL_DEVICE_VENDOR,
                CL.CL_DEVICE_LOCAL_MEM_TYPE,
                CL.CL_DEVICE_TYPE,
                "0x8000000000000002",
                CL.CL_DEVICE_MAX_SAMPLERS);
    String refusal = "; reply " + CL.CL_DEVICE_PROFILE + " error -30";
    JsonObject device =
        first(first(json(info("info --json", replies + refusal)), "platforms"), "devices");
    assertEquals("\"\\\n\u0001\u00e9", device.get("CL_DEVICE_VENDOR").getAsString());
    assertEquals("77", device.get("CL_DEVICE_LOCAL_MEM_TYPE").toString());
    assertEquals("[\"CPU\",9223372036854775808]", device.get("CL_DEVICE_TYPE").toString());
    assertTrue(device.getAsJsonObject("CL_DEVICE_MAX_SAMPLERS").has("error"));
    assertFalse(device.has("CL_DEVICE_PROFILE"));
  }

  @Test
  @Tag("fake")
  void theTextNamesEachPlatformAndDevice() {
    Expect.contains(
        info("info", "FAKE_OPENCL=platforms 2; devices 1 2").successfulOutput(),
        "Platform 1: Fake ",
        ":1: Fake device 1.1\n",
        "  CL_DEVICE_TYPE  ");
  }

  @Test
  @Tag("fake")
  void aMistakeOrAMissingLoaderIsOneMessage() {
    Child.Result mistake = info("info --jason");
    assertEquals(2, mistake.status());
    Expect.contains(mistake.output(), "usage:");
    Child.Result missing = info("info", "CLFRAME_OPENCL=/nowhere/libOpenCL.so");
    assertEquals(1, missing.status());
    assertTrue(missing.output().matches("error: .*/nowhere/libOpenCL.so.*\n"), missing.output());
  }
}
