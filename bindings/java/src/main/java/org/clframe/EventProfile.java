package org.clframe;

import java.time.Duration;

/**
 * When a command passed each stage, measured from the arbitrary start of the device's clock.
 *
 * @param queued when the host enqueued it
 * @param submit when the driver gave it to the device
 * @param start when it began to run
 * @param end when it finished
 */
public record EventProfile(Duration queued, Duration submit, Duration start, Duration end) {
  /** How long the command ran. */
  public Duration duration() {
    return end.minus(start);
  }
}
