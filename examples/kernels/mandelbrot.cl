// The Mandelbrot set in 8-bit grey, one work item for each pixel. The set itself is black.

// Without fused multiply-adds, every device rounds alike and so draws the same picture.
#pragma OPENCL FP_CONTRACT OFF

kernel void mandelbrot(global uchar* out, int width, int height, int max_iterations) {
  const int column = get_global_id(0), row = get_global_id(1);
  if (column >= width || row >= height) return;

  // Only integer division is exact everywhere. The picture is 3.25 wide, around -0.625.
  const float step = (13 * (1 << 20) / width) * 0x1p-22f;
  const float2 c = (float2)((column - width / 2) * step - 0.625f, (row - height / 2) * step);

  float2 z = 0;
  int count = 0;
  while (count < max_iterations && z.x * z.x + z.y * z.y <= 4) {
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
    ++count;
  }
  // Intel's compiler gives wrong pixels if this product is written as a conditional.
  out[(size_t)row * width + column] = (count != max_iterations) * (255 - 255 * 12L / (count + 12L));
}
