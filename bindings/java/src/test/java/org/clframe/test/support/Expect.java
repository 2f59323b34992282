package org.clframe.test.support;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.clframe.ErrorCode;
import org.clframe.OpenCLException;
import org.junit.jupiter.api.function.Executable;

public final class Expect {
  private Expect() {}

  /** The action fails with this code, and a message that has each of the phrases. */
  public static OpenCLException failure(ErrorCode code, Executable action, String... phrases) {
    OpenCLException failure = assertThrows(OpenCLException.class, action);
    assertEquals(code, failure.code(), failure.getMessage());
    contains(failure.getMessage(), phrases);
    return failure;
  }

  /**
   * The action fails because a command has. Which status that command gets is the driver's choice.
   */
  public static void commandFailure(Executable action) {
    OpenCLException failure = assertThrows(OpenCLException.class, action);
    assertTrue(failure.commandStatus() < 0, failure.getMessage());
  }

  public static void contains(String text, String... phrases) {
    for (String phrase : phrases) {
      assertTrue(text.contains(phrase), () -> "no '" + phrase + "' in: " + text);
    }
  }

  /** For what a background thread does. The limit only ends a test that would hang. */
  public static void eventually(String what, BooleanSupplier condition) {
    for (int polls = 0; !condition.getAsBoolean(); polls++) {
      assertTrue(polls < 12_000, "it never came true that " + what);
      LockSupport.parkNanos(5_000_000);
    }
  }

  /** As {@link #eventually}, with collections. */
  public static void collected(String what, BooleanSupplier condition) {
    eventually(
        what,
        () -> {
          System.gc();
          return condition.getAsBoolean();
        });
  }
}
