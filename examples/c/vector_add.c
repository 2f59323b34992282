/* Adds two vectors on the preferred device, and checks the result against the host's. */
#include <clframe/clframe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COUNT = 1024 };

static const char SOURCE[] =
    "kernel void add(global const float* a, global const float* b, global float* out,\n"
    "                float scale) {\n"
    "  size_t i = get_global_id(0);\n"
    "  out[i] = (a[i] + b[i]) * scale;\n"
    "}\n";

static clf_frame* frame;

static void check(int32_t status) {
  if (status == CLF_SUCCESS) return;
  fprintf(stderr, "%s\n", (const char*)frame->error->message.data);
  exit(EXIT_FAILURE);
}

int main(void) {
  static float x[COUNT], y[COUNT], result[COUNT];
  for (int i = 0; i < COUNT; ++i) {
    x[i] = (float)i;
    y[i] = (float)(COUNT - 3 * i);
  }

  clf_id device, context, queue, program, add, a, b, out;
  if (clf_frame_acquire(&frame) != CLF_SUCCESS) return EXIT_FAILURE;
  check(clf_device_preferred(frame, &device));
  check(clf_context_create(frame, &device, 1, NULL, 0, 0, &context));
  check(clf_context_create_command_queue(frame, context, device, 0, &queue));
  check(clf_context_build(frame, context, SOURCE, strlen(SOURCE), NULL, 0, &program));
  check(clf_program_create_kernel(frame, program, "add", strlen("add"), &add));

  /* The arrays know their element type, so a kernel that wants another one refuses them. */
  const clf_size shape[] = {COUNT};
  check(clf_command_queue_array_from(frame, queue, x, sizeof x, CLF_ARG_FLOAT, shape, 1, 0, 0, &a));
  check(clf_command_queue_array_from(frame, queue, y, sizeof y, CLF_ARG_FLOAT, shape, 1, 0, 0, &b));
  check(clf_command_queue_create_array(frame, queue, CLF_ARG_FLOAT, shape, 1, 0, 0, &out));

  /* The values follow the launch. The bare integer 2 becomes the float that the kernel declares. */
  const uint32_t types[] = {CLF_ARG_OBJECT, CLF_ARG_OBJECT, CLF_ARG_OBJECT, CLF_ARG_INTEGER};
  const struct {
    clf_launch launch;
    uint64_t values[4];
  } call = {{.kernel = add,
             .queue = queue,
             .shape = 1,
             .global_size = {COUNT},
             .argument_count = 4,
             .argument_types = types},
            {a, b, out, 2}};
  check(clf_kernel_launch(frame, &call.launch));
  check(clf_device_array_read(frame, out, result, sizeof result, CLF_ARG_FLOAT, NULL, 0));

  int wrong = 0;
  for (int i = 0; i < COUNT; ++i) wrong += result[i] != (x[i] + y[i]) * 2;
  clf_text name;
  check(clf_device_name(frame, device, &name));
  printf("C: %s on %s\n", wrong == 0 ? "correct" : "WRONG", (const char*)name.data);

  const clf_id made[] = {out, b, a, add, program, queue, context};
  for (size_t i = 0; i < sizeof made / sizeof *made; ++i) clf_object_close(made[i]);
  clf_frame_release(frame);
  return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
