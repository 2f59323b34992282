// NumPy's operators, where OpenCL C has none that gives the same result. They work on CLF_NUMBER,
// whose kind one of the macros below tells.

#if defined(CLF_INTEGER)

// Integers wrap round, which C promises only of CLF_WRAPPING, an unsigned type of 32 bits or more.
CLF_FUNCTION CLF_NUMBER clf_floor_divide(CLF_NUMBER a, CLF_NUMBER b) {
  if (b == 0) return 0;
  if (b < 0 && b == (CLF_NUMBER)-1) return -(CLF_WRAPPING)a;
  const CLF_NUMBER quotient = a / b;
  return quotient - (quotient * b != a && (a < 0) != (b < 0));
}

CLF_FUNCTION CLF_NUMBER clf_remainder(CLF_NUMBER a, CLF_NUMBER b) {
  return b == 0 ? 0 : (CLF_WRAPPING)a - (CLF_WRAPPING)clf_floor_divide(a, b) * (CLF_WRAPPING)b;
}

CLF_FUNCTION CLF_NUMBER clf_power(CLF_NUMBER a, CLF_NUMBER b) {
  // A negative power is rounded towards zero.
  if (b < 0) return a == 1 || a == (CLF_NUMBER)-1 ? (b & 1 ? a : 1) : 0;
  CLF_WRAPPING result = 1;
  CLF_WRAPPING square = a;
  for (CLF_WRAPPING bits = b; bits != 0; bits >>= 1, square *= square) {
    if (bits & 1) result *= square;
  }
  return result;
}

#elif defined(CLF_REAL)

// The remainder has the divisor's sign.
CLF_FUNCTION CLF_NUMBER clf_remainder(CLF_NUMBER a, CLF_NUMBER b) {
  const CLF_NUMBER rest = fmod(a, b);
  if (rest == 0) return copysign(rest, b);
  return (rest < 0) != (b < 0) ? rest + b : rest;
}

// floor(a / b) would be one too large where the division rounds up to a whole number.
CLF_FUNCTION CLF_NUMBER clf_floor_divide(CLF_NUMBER a, CLF_NUMBER b) {
  if (b == 0) return a / b;
  const CLF_NUMBER rest = fmod(a, b);
  const CLF_NUMBER nearly_whole = (a - rest) / b - (rest != 0 && (rest < 0) != (b < 0));
  if (nearly_whole == 0) return copysign(nearly_whole, a / b);
  const CLF_NUMBER below = floor(nearly_whole);
  return below + (nearly_whole - below > 0.5f);
}

CLF_FUNCTION CLF_NUMBER clf_power(CLF_NUMBER a, CLF_NUMBER b) { return pow(a, b); }

#elif defined(CLF_COMPLEX)

// Smith's method, which scales by the divisor's larger part so that no square overflows.
CLF_FUNCTION CLF_NUMBER clf_divide(CLF_NUMBER a, CLF_NUMBER b) {
  if (b.x == 0 && b.y == 0) return a / fabs(b);
  if (fabs(b.x) < fabs(b.y)) {
    a = (CLF_NUMBER)(a.y, -a.x);
    b = (CLF_NUMBER)(b.y, -b.x);
  }
  const CLF_PART ratio = b.y / b.x;
  return (CLF_NUMBER)(a.x + a.y * ratio, a.y - a.x * ratio) / (b.x + b.y * ratio);
}

#endif
