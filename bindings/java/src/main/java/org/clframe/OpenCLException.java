package org.clframe;

/** A call that OpenCL or clframe has refused, or a command that has failed. */
public final class OpenCLException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The number of the code. */
  private final int code;

  /** The name of the code. */
  private final String name;

  /** The function that failed. */
  private final String call;

  /** The compiler's output. */
  private final String log;

  /** The status of the command that failed. */
  private final int commandStatus;

  /** Makes an exception from the values that its methods return. */
  public OpenCLException(
      ErrorCode code, String name, String call, String message, String log, int commandStatus) {
    super(message);
    this.code = code.value();
    this.name = name;
    this.call = call;
    this.log = log;
    this.commandStatus = commandStatus;
  }

  /** OpenCL's code, or one of clframe's own. */
  public ErrorCode code() {
    return ErrorCode.of(code);
  }

  /** The C name of the code, such as {@code CL_INVALID_VALUE}. */
  public String name() {
    return name;
  }

  /** The OpenCL function that failed, or else clframe's. */
  public String call() {
    return call;
  }

  /** The compiler's output, for a failed build; otherwise empty. */
  public String log() {
    return log;
  }

  /** The negative status of the command that failed, if that is the cause; otherwise 0. */
  public int commandStatus() {
    return commandStatus;
  }
}
