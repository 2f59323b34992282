// Structs of every shape. `measure` tells their layouts as the driver's compiler has them, and
// `change` works on each field, so a host that has a field in the wrong place gets a wrong result.
#include "shared/mode.h"

/// A ball.
typedef struct {
  char tag;
  float3 centre;  // In metres.
  float radius;
} Ball;

struct scene {
  uchar count;
  Ball balls[2];
  short grid[2][3];
  float3 corners[2];
  Mode mode;
  ulong id;
};

typedef struct __attribute__((packed)) {
  uchar kind;
  int value;
  ushort rest[2];
} Packed;

typedef struct __attribute__((packed)) {
  uchar kind;
  float2 where;
} PackedVector;

typedef struct __attribute__((aligned(64))) {
  char first;
  int second __attribute__((aligned(16)));
} Aligned;

typedef union {
  float real;
  uint bits;
  uchar bytes[6];
} Word;

typedef struct {
  char kind;
  union {
    int whole;
    struct {
      short low, high;
    };
  };
  struct {
    char a;
    long b;
  } inner;
  Word word;
  bool size;
} Tagged;

#define AT(type, field) (uint)((private char*)&type.field - (private char*)&type)

kernel void measure(global uint* out) {
  Ball b;
  struct scene s;
  Packed p;
  PackedVector v;
  Aligned a;
  Word w;
  Tagged t;
  const uint all[] = {
      sizeof b, AT(b, tag),   AT(b, centre), AT(b, radius),
      sizeof s, AT(s, count), AT(s, balls),  AT(s, grid),   AT(s, corners), AT(s, mode), AT(s, id),
      sizeof p, AT(p, kind),  AT(p, value),  AT(p, rest),
      sizeof v, AT(v, kind),  AT(v, where),
      sizeof a, AT(a, first), AT(a, second),
      sizeof w, AT(w, real),  AT(w, bits),   AT(w, bytes),
      sizeof t, AT(t, kind),  AT(t, whole),  AT(t, low),    AT(t, high),    AT(t, inner), AT(t, word),
      AT(t, size),
      __alignof__(b), __alignof__(s), __alignof__(p), __alignof__(v), __alignof__(a),
      __alignof__(w), __alignof__(t)};
  for (int i = 0; i < sizeof all / sizeof all[0]; ++i) out[i] = all[i];
}

kernel void change(global struct scene* scenes, global Packed* packed, global PackedVector* vectors,
                   global Aligned* aligned, global Tagged* tagged, Ball ball, Word word) {
  const size_t i = get_global_id(0);
  scenes[i].balls[1] = ball;
  scenes[i].grid[1][2] += scenes[i].count;
  scenes[i].corners[1].z += 0.5f;
  scenes[i].mode = MODE_BACK;
  scenes[i].id += i;
  packed[i].value += packed[i].rest[1];
  vectors[i].where = (float2)(vectors[i].kind, 2);
  aligned[i].second += aligned[i].first;
  tagged[i].high = tagged[i].low;
  tagged[i].inner.b -= tagged[i].inner.a;
  tagged[i].word = word;
  tagged[i].size = true;
}
