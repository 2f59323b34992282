// The kernel of the row "launch through a module".
kernel void work(global const float* a, global const float* b, global int* out, float scale,
                 int count, int step) {
  if (get_global_id(0) == 0) out[0] = step;
}
