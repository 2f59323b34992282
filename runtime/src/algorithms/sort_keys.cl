// What all the sorting kernels share. They are least-significant-digit radix sorts, with one byte
// for a digit. KEY is the unsigned integer type that has the size of the keys, so one program sorts
// all types of that size, and doubles need no cl_khr_fp64.

#define RADIX 256

// The bits of a kernel's `moves` argument, as in sort.cpp. A tag is a 32-bit word that travels with
// its key.
#define WRITES_KEYS 1
#define WRITES_TAGS 2
// Without this bit, a key's tag is its index in the input.
#define READS_TAGS 4
// The tags are written as 64-bit integers.
#define WIDENS_TAGS 8

// How to compare the keys.
typedef struct {
  // The sign bit, or 0 for unsigned integers.
  KEY sign;
  // The bits of infinity, or 0 for integers.
  KEY infinity;
} Order;

// The input and the output of one pass.
typedef struct {
  global const KEY* keys;
  global const uint* tags;
  global KEY* sorted_keys;
  global uint* sorted_tags;
  uint moves;
} Pass;

// Maps a key to an unsigned integer of the same rank. The two zeros of a floating-point type are
// equal, and so are all NaNs, which come last.
CLF_FUNCTION KEY rank_of(KEY key, Order order) {
  if (order.infinity == 0) return key ^ order.sign;
  const KEY magnitude = key & ~order.sign;
  const KEY rank = key == magnitude ? order.sign + magnitude : order.sign - magnitude;
  return magnitude > order.infinity ? (KEY)-1 : rank;
}

CLF_FUNCTION uint digit_of(KEY key, Order order, uint byte) {
  return (uchar)(rank_of(key, order) >> 8 * byte);
}

CLF_FUNCTION uint tag_at(Pass pass, uint index) {
  return pass.moves & READS_TAGS ? pass.tags[index] : index;
}

CLF_FUNCTION void put_tag(Pass pass, uint tag, uint to) {
  if (pass.moves & WIDENS_TAGS) {
    ((global uint2*)pass.sorted_tags)[to] = as_uint2((ulong)tag);
  } else {
    pass.sorted_tags[to] = tag;
  }
}

// Writes the key that had the index `from`, and its tag, at the index `to`.
CLF_FUNCTION void put(Pass pass, KEY key, uint from, uint to) {
  if (pass.moves & WRITES_KEYS) pass.sorted_keys[to] = key;
  if (pass.moves & WRITES_TAGS) put_tag(pass, tag_at(pass, from), to);
}

// The parameters that the kernels begin with.
#define KEY_PARAMETERS CLF_ARRAY(keys), uint count, ulong sign, ulong infinity
#define KEYS CLF_ELEMENTS(const KEY, keys)
#define ORDER {(KEY)sign, (KEY)infinity}

// The parameters that follow those, in the kernels that move keys.
#define PASS_PARAMETERS CLF_ARRAY(tags), CLF_ARRAY(sorted_keys), CLF_ARRAY(sorted_tags), uint moves
#define SORTED_KEYS CLF_ELEMENTS(KEY, sorted_keys)
#define SORTED_TAGS CLF_ELEMENTS(uint, sorted_tags)
#define PASS {KEYS, CLF_ELEMENTS(const uint, tags), SORTED_KEYS, SORTED_TAGS, moves}

// A table with a row for each part of the keys, and a column for each digit.
#define COUNTS CLF_ELEMENTS(uint, counts)
