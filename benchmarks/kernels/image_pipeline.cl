// The row "image pipeline": draws, blurs and finds the edges of 20 frames of 512x512 bytes.
//
// `totals` is a buffer of 512 uints, and is made beforehand, as is the pool. A contender whose
// library has no pool makes and releases its temporaries. `add_columns` has a global size of 512,
// and the other kernels of 512x512. None has a local size. One timed run is:
//
//   fill totals with 0
//   for frame in 0 to 19:
//     take a, b and c from the pool, 262144 bytes each
//     draw(a, frame);  blur(a, b);  find_edges(b, c);  add_columns(c, totals)
//     give a, b and c back, without waiting
//   read totals, blocking
//
// The totals add up to 67352732, which NumPy gives.

#define SIDE 512

int pixel(global const uchar* image, int right, int down) {
  const int x = clamp((int)get_global_id(0) + right, 0, SIDE - 1);
  const int y = clamp((int)get_global_id(1) + down, 0, SIDE - 1);
  return image[y * SIDE + x];
}

size_t own_index(void) { return get_global_id(1) * SIDE + get_global_id(0); }

kernel void draw(global uchar* out, uint frame) {
  out[own_index()] = (uchar)((get_global_id(0) + frame) ^ get_global_id(1));
}

kernel void blur(global const uchar* in, global uchar* out) {
  const int around = pixel(in, -1, 0) + pixel(in, 1, 0) + pixel(in, 0, -1) + pixel(in, 0, 1);
  out[own_index()] = (uchar)((2 * pixel(in, 0, 0) + around) / 6);
}

kernel void find_edges(global const uchar* in, global uchar* out) {
  out[own_index()] = convert_uchar_sat(abs(pixel(in, 1, 0) - pixel(in, -1, 0)) +
                                       abs(pixel(in, 0, 1) - pixel(in, 0, -1)));
}

kernel void add_columns(global const uchar* in, global uint* totals) {
  const size_t x = get_global_id(0);
  uint sum = 0;
  for (int y = 0; y < SIDE; ++y) sum += in[y * SIDE + x];
  totals[x] += sum;
}
