// A path tracer that keeps every ray in a buffer, and moves them all one bounce at a time.

typedef struct {
  float3 origin, direction, color;
  float2 film;  // Where it went through the picture, in pixels.
  int seed, bounces, escaped;
} Ray;

typedef struct {
  float3 center, color;
  float radius, gloss;
} Sphere;

// A linear congruential generator, whose upper bits give a number from 0 to 1.
float random(uint* seed) {
  *seed = *seed * 1664525u + 1013904223u;
  return (*seed >> 8) * 0x1p-24f;
}

float3 random_direction(uint* seed) {
  const float z = 2 * random(seed) - 1, angle = 2 * M_PI_F * random(seed);
  return (float3)(sqrt(1 - z * z) * (float2)(native_cos(angle), native_sin(angle)), z);
}

// The rays of one pixel are neighbours, and the pixels go row by row from the top.
size_t ray_index(size_t sample, size_t samples, size_t column, size_t row, size_t width) {
  return (row * width + column) * samples + sample;
}

// The range is samples by width by height.
kernel void start(global Ray* rays, float3 eye, float3 target) {
  const size_t column = get_global_id(1), row = get_global_id(2);
  const float2 size = (float2)(get_global_size(1), get_global_size(2));
  const size_t index = ray_index(get_global_id(0), get_global_size(0), column, row, size.x);

  uint seed = index * 2654435761u;
  seed = (seed ^ seed >> 15) * 2246822519u;
  seed ^= seed >> 13;
  float2 film = (float2)(column, row);
  film.x += random(&seed);
  film.y += random(&seed);

  const float2 slope = 0.5f * (film - size / 2) / size.y;
  const float3 ahead = normalize(target - eye);
  const float3 right = normalize(cross(ahead, (float3)(0, 1, 0)));
  const float3 direction = normalize(ahead + slope.x * right + slope.y * cross(ahead, right));
  rays[index] = (Ray){eye, direction, (float3)1, film, as_int(seed), 0, 0};
}

// How far along the ray the sphere is; infinite for a miss.
float distance_to(Ray ray, Sphere sphere) {
  const float3 to_center = sphere.center - ray.origin;
  const float along = dot(to_center, ray.direction);
  const float3 across = to_center - along * ray.direction;
  const float square = sphere.radius * sphere.radius - dot(across, across);
  return square > 0 && along - sqrt(square) > 1e-3f ? along - sqrt(square) : INFINITY;
}

float3 sky(float3 direction) {
  const float3 sun = normalize((float3)(-1, 1, 0.6f));
  const float3 air = mix((float3)(0.9f, 0.85f, 0.8f), (float3)(0.2f, 0.4f, 0.85f),
                         sqrt(max(direction.y, 0.0f)));
  return air + (float3)(2.6f, 2.1f, 1.3f) * smoothstep(0.6f, 0.95f, dot(direction, sun));
}

kernel void bounce(global Ray* rays, constant Sphere* spheres, int count) {
  if (rays[get_global_id(0)].escaped) return;
  Ray ray = rays[get_global_id(0)];

  // The floor is the plane y = 0.
  float nearest = ray.direction.y < 0 ? -ray.origin.y / ray.direction.y : INFINITY;
  int hit = -1;
  for (int i = 0; i < count; ++i) {
    const float distance = distance_to(ray, spheres[i]);
    if (distance < nearest) {
      nearest = distance;
      hit = i;
    }
  }

  if (isinf(nearest)) {
    ray.color *= sky(ray.direction);
    ray.escaped = 1;
  } else {
    ray.origin += nearest * ray.direction;
    const float3 normal = hit < 0 ? (float3)(0, 1, 0) : normalize(ray.origin - spheres[hit].center);
    const float tile = fmod(fabs(floor(ray.origin.x) + floor(ray.origin.z)), 2);
    ray.color *= hit < 0 ? (float3)(0.2f + 0.3f * tile) : spheres[hit].color;

    uint seed = as_uint(ray.seed);
    const bool mirrors = random(&seed) < (hit < 0 ? 0 : spheres[hit].gloss);
    ray.direction = normalize(mirrors ? ray.direction - 2 * dot(ray.direction, normal) * normal
                                      : normal + 0.999f * random_direction(&seed));
    ray.seed = as_int(seed);
    ++ray.bounces;
  }
  rays[get_global_id(0)] = ray;
}

// The range is width by height. Light from the middle of a pixel counts for more than its edges'.
kernel void develop(global const Ray* rays, int samples, global int* pixels) {
  const size_t column = get_global_id(0), row = get_global_id(1), width = get_global_size(0);
  float4 sum = 0;
  for (int sample = 0; sample < samples; ++sample) {
    const Ray ray = rays[ray_index(sample, samples, column, row, width)];
    const float weight = 1 - distance(ray.film, (float2)(column, row) + 0.5f);
    sum += weight * (float4)(ray.escaped ? ray.color : 0, 1);
  }
  const int3 rgb = convert_int3(255 * sqrt(clamp(sum.xyz / sum.w, 0.0f, 1.0f)));
  pixels[row * width + column] = rgb.x << 16 | rgb.y << 8 | rgb.z;
}
