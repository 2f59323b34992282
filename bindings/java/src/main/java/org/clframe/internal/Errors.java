package org.clframe.internal;

import org.clframe.ErrorCode;
import org.clframe.OpenCLException;
import org.clframe.abi.clf_error;
import org.clframe.abi.clf_frame;

/** Makes exceptions: from the error in a frame, and for what Java refuses by itself. */
public final class Errors {
  private Errors() {}

  /** Returns the error that a failed operation has left in its frame. */
  static OpenCLException read(long frame, int status) {
    long error = Memory.getLong(frame + clf_frame.ERROR_OFFSET);
    // The error is freed with its frame. Clear the pointer, as a later failure might not set it.
    Memory.putLong(frame + clf_frame.ERROR_OFFSET, 0);
    if (error == 0) {
      return of(status, ErrorCode.of(status).toString(), "", "libclframe gave no details");
    }
    return new OpenCLException(
        ErrorCode.of(status),
        Memory.getText(error + clf_error.NAME_OFFSET),
        Memory.getText(error + clf_error.CALL_OFFSET),
        Memory.getText(error + clf_error.MESSAGE_OFFSET),
        Memory.getText(error + clf_error.LOG_OFFSET),
        Memory.getInt(error + clf_error.COMMAND_STATUS_OFFSET));
  }

  public static OpenCLException of(int code, String name, String call, String problem) {
    String message = (call.isEmpty() ? "" : call + ": ") + problem + " (" + name + ")";
    return new OpenCLException(ErrorCode.of(code), name, call, message, "", 0);
  }

  /** Returns an error with one of clframe's own codes. */
  public static OpenCLException of(ErrorCode code, String call, String problem) {
    return of(code.value(), "CLF_" + code, call, problem);
  }

  /** Returns the error for a bad argument of the method that the user has called. */
  public static OpenCLException invalidArgument(String problem) {
    return of(ErrorCode.INVALID_ARGUMENT, CallSites.entry(), problem);
  }

  public static OpenCLException unsupported(String call, String problem) {
    return of(ErrorCode.UNSUPPORTED, call, problem);
  }

  /** Returns a copy with another message, and with the stack trace of the current thread. */
  public static OpenCLException withMessage(OpenCLException like, String message) {
    return new OpenCLException(
        like.code(), like.name(), like.call(), message, like.log(), like.commandStatus());
  }
}
