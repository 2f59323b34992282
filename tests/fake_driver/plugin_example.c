/* Adds a function to the fake driver, which may play a new core function or an extension's. */
#include <CL/cl.h>
#include <stdio.h>

#include "fake_opencl.h"

cl_int clDoubleNumberEXAMPLE(cl_device_id device, cl_uint number, cl_uint* result) {
  char note[64];
  (void)snprintf(note, sizeof note, "note clDoubleNumberEXAMPLE(number=%u)", number);
  fake_opencl_control(note);
  if (device == NULL) return CL_INVALID_DEVICE;
  *result = 2 * number;
  return CL_SUCCESS;
}
