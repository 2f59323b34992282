/* The bare C calls of a launch that is waited for, which device.py times beside Python's. */
#include <stddef.h>
#include <stdint.h>

typedef int32_t (*set_argument)(void* kernel, uint32_t index, size_t size, const void* value);
typedef int32_t (*enqueue)(void* queue, void* kernel, uint32_t dimensions, const size_t* offset,
                           const size_t* size, const size_t* local_size, uint32_t waits,
                           const void* wait_list, void* event);
typedef int32_t (*finish)(void* queue);

/* Gives 0 if every call succeeded. */
int32_t launch_plainly(void* const* pointers, int32_t size, int32_t steps) {
  const set_argument set = (set_argument)pointers[0];
  void* const queue = pointers[3];
  void* const kernel = pointers[4];
  const size_t items = (size_t)size;
  const float scale = 2;
  int32_t status = 0;
  for (int32_t step = 0; step < steps; ++step) {
    for (uint32_t i = 0; i < 3; ++i) status |= set(kernel, i, sizeof(void*), &pointers[5 + i]);
    status |= set(kernel, 3, sizeof scale, &scale);
    status |= set(kernel, 4, sizeof size, &size);
    status |= set(kernel, 5, sizeof step, &step);
    status |= ((enqueue)pointers[1])(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
    status |= ((finish)pointers[2])(queue);
  }
  return status;
}
