// The row "conjugate gradient": solves A x = 1 on a 64x64 grid, where A is a five-point stencil.
//
// x, r, p and q are buffers of 4096 floats, and `scalar` holds one float. All are made beforehand.
// `dot_product` has a global and a local size of 256. The other kernels have a global size of 4096
// and no local size. Each read is a blocking read of `scalar`. One timed run is:
//
//   start(x, r, p);  rr = 4096
//   40 times:
//     multiply(p, q)
//     dot_product(p, q, scalar);  pq = read
//     advance(x, r, p, q, rr / pq)
//     dot_product(r, r, scalar);  next = read
//     turn(p, r, next / rr);  rr = next
//   dot_product(x, x, scalar);  result = read
//
// The result is within 0.1% of 204688.29, which NumPy gives in double precision.

#define SIDE 64
#define GROUP 256

kernel void start(global float* x, global float* r, global float* p) {
  const size_t i = get_global_id(0);
  x[i] = 0;
  r[i] = p[i] = 1;
}

kernel void multiply(global const float* p, global float* q) {
  const int i = get_global_id(0), column = i % SIDE, row = i / SIDE;
  q[i] = 4.125f * p[i] - (column > 0 ? p[i - 1] : 0) - (column < SIDE - 1 ? p[i + 1] : 0) -
         (row > 0 ? p[i - SIDE] : 0) - (row < SIDE - 1 ? p[i + SIDE] : 0);
}

kernel void dot_product(global const float* a, global const float* b, global float* scalar) {
  local float sums[GROUP];
  const int own = get_local_id(0);
  float sum = 0;
  for (int i = own; i < SIDE * SIDE; i += GROUP) sum += a[i] * b[i];
  sums[own] = sum;
  for (int rest = GROUP / 2; rest > 0; rest /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (own < rest) sums[own] += sums[own + rest];
  }
  if (own == 0) *scalar = sums[0];
}

kernel void advance(global float* x, global float* r, global const float* p, global const float* q,
                    float alpha) {
  const size_t i = get_global_id(0);
  x[i] += alpha * p[i];
  r[i] -= alpha * q[i];
}

kernel void turn(global float* p, global const float* r, float beta) {
  const size_t i = get_global_id(0);
  p[i] = r[i] + beta * p[i];
}
