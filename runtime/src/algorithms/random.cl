// Random numbers from Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw
// ("Parallel random numbers: as easy as 1, 2, 3", 2011). One counter gives a block of 16 bytes.
//
// A seed must give the same bits on every device, and drivers differ in log, cos, sqrt and
// division, in what they fuse, and even in how they round. So there is no floating-point arithmetic
// here: floats and doubles are computed in fixed point, and their bits are put together at the end.
// A change to any constant or step changes the numbers that users' seeds give.
//
// WIDTH is 64 for doubles, and otherwise 32. SHAPE is the function that turns two random Words into
// two results. A work-item makes LANES blocks at once, in the lanes of vectors.

#if LANES == 1
#define VECTOR(name) name
#else
#define VECTOR(name) CLF_JOIN(name, LANES)
#endif
typedef VECTOR(uint) Uints;
typedef VECTOR(ulong) Ulongs;
#define NARROW VECTOR(convert_uint)
#define WIDEN VECTOR(convert_ulong)

CLF_FUNCTION void philox(ulong seed, ulong stream, Ulongs counter, Uints* block) {
  Uints a = NARROW(counter), b = NARROW(counter >> 32), c = (uint)stream, d = (uint)(stream >> 32);
  uint low_key = seed, high_key = seed >> 32;
#pragma unroll
  for (int i = 0; i < 10; ++i) {
    const Ulongs first = WIDEN(a) * 0xD2511F53UL;
    const Ulongs second = WIDEN(c) * 0xCD9E8D57UL;
    a = NARROW(second >> 32) ^ b ^ low_key;
    b = NARROW(second);
    c = NARROW(first >> 32) ^ d ^ high_key;
    d = NARROW(first);
    low_key += 0x9E3779B9U;
    high_key += 0xBB67AE85U;
  }
  block[0] = a;
  block[1] = b;
  block[2] = c;
  block[3] = d;
}

// A Word has the WIDTH bits of the result's type, in each lane. Most Words stand for a fraction
// from 0 to 1. The series and the iteration go on until the result's last bit is reached.
#if WIDTH == 32
typedef uint Lane;
typedef Uints Word;
#define PRECISION 24
#define EXPONENT_BIAS 127
#define LOG_TERMS 6
#define SINE_TERMS 5
#define ROOT_STEPS 3
CLF_FUNCTION Word times(Word a, Word b) { return NARROW(WIDEN(a) * WIDEN(b) >> 32); }
#else
typedef ulong Lane;
typedef Ulongs Word;
#define PRECISION 53
#define EXPONENT_BIAS 1023
#define LOG_TERMS 13
#define SINE_TERMS 8
#define ROOT_STEPS 4
CLF_FUNCTION Word times(Word a, Word b) { return mul_hi(a, b); }
#endif

// A fraction that is given in 64 bits.
#define FRACTION(bits) ((Lane)((bits) >> (64 - WIDTH)))
#define ONE_OVER(number) FRACTION(ULONG_MAX / (number))
#define ALMOST_ONE FRACTION(ULONG_MAX)
#define LOG_2 FRACTION(0xb17217f7d1cf79acUL)
#define ROOT_OF_HALF FRACTION(0xb504f333f9de6484UL)
#define QUARTER_PI FRACTION(0xc90fdaa22168c235UL)

// The logarithms of 3/2, 5/4, 9/8 and 17/16.
constant Lane LOG_STEPS[] = {FRACTION(0x67cc8fb2fe612fcbUL), FRACTION(0x391fef8f35344358UL),
                             FRACTION(0x1e27076e2af2e5eaUL), FRACTION(0x0f85186008b15331UL)};
// 1 / n! for the even numbers from 2 on, and for the odd numbers from 3 on.
constant Lane COSINE_SERIES[] = {
    ONE_OVER(2),       ONE_OVER(24),        ONE_OVER(720),         ONE_OVER(40320),
    ONE_OVER(3628800), ONE_OVER(479001600), ONE_OVER(87178291200), ONE_OVER(20922789888000)};
constant Lane SINE_SERIES[] = {
    ONE_OVER(6),        ONE_OVER(120),        ONE_OVER(5040),          ONE_OVER(362880),
    ONE_OVER(39916800), ONE_OVER(6227020800), ONE_OVER(1307674368000), ONE_OVER(355687428096000)};

// The bits of the float or double that is nearest to `fraction * 2^exponent`. Only the low bits of
// an exponent count, so a negative one may wrap round. `sign` is 0 or 1.
CLF_FUNCTION Word floating(Word fraction, Word exponent, Word sign) {
  const Word zeros = clz(fraction | 1);
  const Word significand = ((fraction << zeros >> (WIDTH - PRECISION - 1)) + 1) >> 1;
  // The significand's leading bit adds one to the exponent.
  const Word bits = ((exponent - zeros + EXPONENT_BIAS - 2) << (PRECISION - 1)) + significand;
  return fraction == 0 ? fraction : bits | sign << (WIDTH - 1);
}

// Returns -log(u) as a fraction that is to be multiplied by 2^exponent. `u` is not 0.
CLF_FUNCTION Word minus_log(Word u, Word* exponent) {
  // Multiplying by numbers whose logarithms are known brings u above 16/17.
  const Word doublings = clz(u);
  u <<= doublings;
  Word sum = 0;
#pragma unroll
  for (int i = 1; i <= 4; ++i) {
    const Word grown = u + (u >> i);
    sum = grown > u ? sum + LOG_STEPS[i - 1] : sum;
    u = max(grown, u);
  }
  // -log(1 - d) = d + d^2 / 2 + d^3 / 3 + ...
  const Word d = -u;
  Word series = 0;
#pragma unroll
  for (int n = LOG_TERMS; n >= 2; --n) series = times(d, ONE_OVER(n) + series);
  sum += d + times(d, series);
  *exponent = doublings == 0 ? (Word)0 : (Word)6;
  return doublings * (LOG_2 >> 6) + (sum >> *exponent);
}

// Returns the square root of `fraction * 2^exponent`, which is not 0, in the same form.
CLF_FUNCTION Word square_root(Word fraction, Word* exponent) {
  const Word zeros = clz(fraction);
  const Word x = fraction << zeros;
  // Newton's iteration for y = 1 / (2 sqrt(x)), from a straight line that is within 3% of it.
  Word y = FRACTION(0xe4d35a8500000000UL) - times(x, FRACTION(0x67ae147a00000000UL));
#pragma unroll
  for (int i = 0; i < ROOT_STEPS; ++i) {
    y = times(y, FRACTION(0xc000000000000000UL) - times(times(x, y), y)) << 1;
  }
  const Word half_root = times(x, y);
  const Word power = *exponent - zeros;
  *exponent = ((power + 1) >> 1) + 1;
  return (power & 1) != 0 ? times(half_root, ROOT_OF_HALF) : half_root;
}

// The Box-Muller transform: replaces u with r cos(2 pi v), and v with r sin(2 pi v), where the
// radius r is sqrt(-2 log(u)).
CLF_FUNCTION void make_normal(Word* u, Word* v) {
  Word exponent;
  const Word logarithm = minus_log(*u | 1, &exponent);
  exponent += 1;
  const Word radius = square_root(logarithm, &exponent);

  // The angle to the nearest axis is at most pi / 4, where Taylor's series converge quickly.
  const Word octant = *v >> (WIDTH - 3);
  const Word angle = times((octant & 1) != 0 ? ~(*v << 3) : *v << 3, QUARTER_PI);
  const Word square = times(angle, angle);
  Word cosine = 0, sine = 0;
#pragma unroll
  for (int n = SINE_TERMS - 1; n >= 0; --n) {
    cosine = times(square, COSINE_SERIES[n] - cosine);
    sine = times(square, SINE_SERIES[n] - sine);
  }
  cosine = ALMOST_ONE - cosine;
  sine = angle - times(angle, sine);

  const Word is_steep = (octant + 1) & 2;
  *u = floating(times(radius, is_steep != 0 ? sine : cosine), exponent, (octant + 2) >> 2 & 1);
  *v = floating(times(radius, is_steep != 0 ? cosine : sine), exponent, octant >> 2);
}

// Keeps as many of each fraction's leading bits as the type holds, so the results are below 1.
CLF_FUNCTION void make_uniform(Word* u, Word* v) {
  *u = floating(*u & ALMOST_ONE << (WIDTH - PRECISION), 0, 0);
  *v = floating(*v & ALMOST_ONE << (WIDTH - PRECISION), 0, 0);
}

CLF_FUNCTION void keep_bits(Word* u, Word* v) {}

CLF_FUNCTION void make_blocks(ulong seed, ulong stream, Ulongs counter, Uints* block) {
  philox(seed, stream, counter, block);
#if WIDTH == 32
  SHAPE(&block[0], &block[1]);
  SHAPE(&block[2], &block[3]);
#else
  Word u = upsample(block[1], block[0]), v = upsample(block[3], block[2]);
  SHAPE(&u, &v);
  block[0] = NARROW(u);
  block[1] = NARROW(u >> 32);
  block[2] = NARROW(v);
  block[3] = NARROW(v >> 32);
#endif
}

// Writes a block at the byte `at`, as far as the output has room. A slice may start anywhere.
CLF_FUNCTION void store_block(global uchar* out, ulong size, ulong at, uint4 block) {
  if (at + 16 <= size && (size_t)out % 16 == 0) {
    *(global uint4*)(out + at) = block;
    return;
  }
  for (const ulong end = min(at + 16, size); at < end; ++at) {
    out[at] = block.x;
    block = block >> 8 | block.yzwx << 24;
  }
}

// `size` is in bytes.
CLF_KERNEL(GROUP) fill_random(CLF_ARRAY(out), ulong size, ulong seed, ulong stream, ulong counter) {
  for (ulong first = get_global_id(0) * LANES; first * 16 < size;
       first += get_global_size(0) * LANES) {
    union {
      Ulongs all;
      ulong each[LANES];
    } counters;
    for (int lane = 0; lane < LANES; ++lane) counters.each[lane] = counter + first + lane;
    union {
      Uints all[4];
      uint each[4][LANES];
    } blocks;
    make_blocks(seed, stream, counters.all, blocks.all);
    for (int lane = 0; lane < LANES; ++lane) {
      store_block(CLF_ELEMENTS(uchar, out), size, (first + lane) * 16,
                  (uint4)(blocks.each[0][lane], blocks.each[1][lane], blocks.each[2][lane],
                          blocks.each[3][lane]));
    }
  }
}
