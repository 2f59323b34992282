/* Repeats one everyday call inside `repeat`, whose instructions count-instructions counts. */
#include <clframe/clframe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 256, REPEATS = 1000 };

static const char SOURCE[] = "kernel void scale(global float* x, float by) {}";
static const uint32_t TYPES[] = {CLF_ARG_OBJECT, CLF_ARG_INTEGER};

static clf_frame* frame;
static clf_id device, context, queue, array;
static float host[COUNT];
static struct {
  clf_launch launch;
  uint64_t values[2];
} call = {{.shape = 1, .global_size = {COUNT}, .argument_count = 2, .argument_types = TYPES}, {0}};

static void check(int32_t status) {
  if (status == CLF_SUCCESS) return;
  puts((const char*)frame->error->message.data);
  exit(EXIT_FAILURE);
}

static void launch(void) {
  ++call.values[1];
  check(clf_kernel_launch(frame, &call.launch));
}

static void launch_and_wait(void) {
  clf_id event;
  check(clf_kernel_launch_async(frame, &call.launch, &event));
  check(clf_event_wait(frame, event));
  clf_object_close(event);
}

static void read_array(void) {
  check(clf_device_array_read(frame, array, host, sizeof host, CLF_ARG_FLOAT, NULL, 0));
}

static void create_buffer(void) {
  clf_id buffer;
  check(clf_context_create_buffer(frame, context, sizeof host, 0, &buffer));
  clf_object_close(buffer);
}

static void query(void) {
  uint32_t units;
  check(clf_device_max_compute_units(frame, device, &units));
}

static const struct {
  const char* name;
  void (*run)(void);
} CALLS[] = {{"launch", launch},
             {"launch-and-wait", launch_and_wait},
             {"read", read_array},
             {"create-buffer", create_buffer},
             {"query", query}};

static void repeat(void (*run)(void)) {
  for (int i = 0; i < REPEATS; ++i) run();
}

int main(int argc, char** argv) {
  const clf_size shape[] = {COUNT};
  clf_id program;
  if (argc != 2 || clf_frame_acquire(&frame) != CLF_SUCCESS) return EXIT_FAILURE;
  check(clf_device_preferred(frame, &device));
  check(clf_context_create(frame, &device, 1, NULL, 0, 0, &context));
  check(clf_context_create_command_queue(frame, context, device, 0, &queue));
  check(clf_context_build(frame, context, SOURCE, strlen(SOURCE), NULL, 0, &program));
  check(clf_program_create_kernel(frame, program, "scale", strlen("scale"), &call.launch.kernel));
  check(clf_command_queue_create_array(frame, queue, CLF_ARG_FLOAT, shape, 1, 0, 0, &array));
  call.launch.queue = queue;
  call.values[0] = array;

  for (size_t i = 0; i < sizeof CALLS / sizeof *CALLS; ++i) {
    if (strcmp(CALLS[i].name, argv[1]) != 0) continue;
    CALLS[i].run(); /* The first call fills caches. */
    repeat(CALLS[i].run);
    return EXIT_SUCCESS;
  }
  return EXIT_FAILURE;
}
