// Needs double and half arithmetic.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

typedef struct {
  half small;
  double2 large;
} Mixed;

kernel void mix_in(global Mixed* out, half small, double large, double2 z) {
  out->small = small;
  out->large = z * large;
}

#pragma OPENCL EXTENSION cl_khr_fp16 : disable
