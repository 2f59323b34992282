// A licence, which is no kernel's comment.

#include "shared/mode.h"
#ifdef OTHER_WAY
#include "shared/other_way.h"
#else
#define BIAS 0
#endif
#ifndef FACTOR
#define FACTOR 1
#endif

typedef struct {
  real mass;
#ifdef WHOLE_CHARGE
  int charge;
#else
  float charge;
#endif
} Body;

/**
 * Moves the bodies.
 *
 * Its name is also that of a function of OpenCL C.
 */
kernel void step(global Body* bodies,  // Changed in place.
                 scalar dt) {
  bodies[get_global_id(0)].mass += FACTOR * dt + BIAS;
}

kernel void numbers(global long* out, char a, uchar b, short c, ushort d, int e, uint f, long g,
                    ulong h, float i, Mode mode) {
  const long all[] = {a, b, c, d, e, f, g, h, i * 4, mode};
  for (int k = 0; k < 10; ++k) out[k] = all[k];
}

kernel void vectors(global float4* out, float2 z, float3 v, uchar4 bytes, int16 many) {
  out[0] = (float4)(z, v.yz);
  out[1] = (float4)(bytes.x, bytes.w, many.s0, many.sf);
}

kernel void sum_groups(global const int values[], local int* room, local void* spare,
                       constant int* start, global volatile uint* sums) {
  room[get_local_id(0)] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;
  int sum = start ? *start : 0;
  for (size_t i = 0; i < get_local_size(0); ++i) sum += room[i];
  sums[get_group_id(0)] = sum;
}

// Has the names of a launch's options.
kernel void place(global int (*queue)[4], int size, int offset, int range, int waitFor) {
  if (get_global_id(0) >= size) return;
  queue[get_global_id(1)][get_global_id(0)] = offset + range + waitFor;
}

#ifdef SWAPPED
kernel void subtract(global int* out, int b, int a) { *out = a - b; }
#elif !defined(WITHOUT)
kernel void subtract(global int* out, int a, int b) { *out = a - b; }
#endif

#define FILL(type) \
  kernel void fill_##type(global type* out, type value) { out[get_global_id(0)] = value; }
FILL(int)
FILL(float)

kernel void widen(global const half* in, global float* length) {
  length[get_global_id(0)] = vload_half(get_global_id(0), in);
}

kernel void many(global void* out, int a, int b, int c, int d, int e, int f, int g, int h, int i,
                 int j, int k, int l, int m, int n, int o, int p) {
  *(global int*)out = a + b + c + d + e + f + g + h + i + j + k + l + m + n + o + 100 * p;
}

/* Text that must stay text: """ ''' \u000a \N{x} {@code x} <b> & `x` [y] r#" "# {0} %s é \ */
// */ int broken; /*
kernel void lambda(global uchar* class, int self, int fn, int in, int a_b, int aB) {
  constant char* text = "\"\"\" */ \\u0041 é";
  for (int i = 0; i < 16; ++i) class[i] = text[i];
  class[16] = self + 2 * fn + 4 * in + 8 * a_b + 16 * aB;
}

kernel void close(global int* out) { *out = 1; }
kernel void closeAsync(global int* out) { *out = 2; }
kernel void close_async(global int* out) { *out = 3; }

#ifdef BROKEN
kernel void broken() { undeclared = 1; }
#endif
