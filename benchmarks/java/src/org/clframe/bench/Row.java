package org.clframe.bench;

import java.util.ArrayList;
import java.util.List;

/** One row of the table: a piece of work, and the contenders that do it. */
record Row(String work, List<Contender> contenders) {
  /**
   * One way to do the work.
   *
   * @param call does the work once
   * @param check runs {@code call} on fresh data, and says whether the result is right
   */
  record Contender(String name, Runnable call, Check check) {
    boolean isOurs() {
      return !name.equals("lwjgl");
    }
  }

  interface Check {
    boolean isRight(Runnable call);
  }

  Row(String work) {
    this(work, new ArrayList<>());
  }

  Row add(String name, Check check, Runnable call) {
    contenders.add(new Contender(name, call, check));
    return this;
  }
}
