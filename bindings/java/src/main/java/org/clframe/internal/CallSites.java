package org.clframe.internal;

import java.lang.StackWalker.StackFrame;
import java.util.Set;

/** Finds where the user's code ends and clframe's begins on the current thread. */
public final class CallSites {
  private static final Set<String> PACKAGES =
      Set.of("org.clframe", "org.clframe.abi", "org.clframe.internal", "org.clframe.raw");

  private CallSites() {}

  /** Returns the place in the user's code that has called clframe. */
  public static String user() {
    return StackWalker.getInstance()
        .walk(frames -> frames.dropWhile(CallSites::isOurs).findFirst())
        .map(frame -> frame.toStackTraceElement().toString())
        .orElse("");
  }

  /** Returns the name of the clframe method that the user has called. */
  static String entry() {
    return StackWalker.getInstance()
        .walk(frames -> frames.takeWhile(CallSites::isOurs).reduce((inner, outer) -> outer))
        .map(StackFrame::getMethodName)
        .orElse("");
  }

  private static boolean isOurs(StackFrame frame) {
    String name = frame.getClassName();
    return PACKAGES.contains(name.substring(0, Math.max(0, name.lastIndexOf('.'))));
  }
}
