// Needs images. The names of its class and its struct are also those of clframe's own classes.
typedef struct {
  float low, high;
} Range;

kernel void clip(read_only image2d_t source, sampler_t sampler, write_only image2d_t target,
                 Range range) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  write_imagef(target, at, clamp(read_imagef(source, sampler, at), range.low, range.high));
}
