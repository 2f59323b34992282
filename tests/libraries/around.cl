// The kernels that the tests run before and after a library's commands, on the same arrays.

// Sets element i to (i % period) - 3.
kernel void ramp(global float* x, int period) {
  x[get_global_id(0)] = (int)get_global_id(0) % period - 3;
}

kernel void add_one(global float* x) { x[get_global_id(0)] += 1; }

// Multiplies complex numbers.
kernel void multiply(global float2* x, global const float2* y) {
  const size_t i = get_global_id(0);
  x[i] = (float2)(x[i].x * y[i].x - x[i].y * y[i].y, x[i].x * y[i].y + x[i].y * y[i].x);
}
