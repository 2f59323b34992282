// Needs OpenCL C 2.0, or 3.0 with its features.
typedef struct {
  int key;
  float value;
} Packet;

typedef struct node {
  global struct node* next;
  atomic_int visits;
} Node;

kernel void produce(write_only pipe Packet out, float value) {
  const Packet packet = {get_global_id(0), value};
  write_pipe(out, &packet);
}

kernel void consume(read_only pipe Packet in, global atomic_int* sum, global Node* node) {
  Packet packet;
  if (read_pipe(in, &packet) == 0) atomic_fetch_add(sum, packet.key + (int)packet.value);
  atomic_fetch_add(&node->visits, 1);
}
