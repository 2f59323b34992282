/* The program `clframe`: `clframe info` and `clframe doctor`. The library does all the work. */
#include <clframe/clframe.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int32_t run(clf_frame* frame, char** words, uint64_t count, int32_t* exit_status) {
  static const char NAME[] = "clframe";
  static const char HOST[] = "C";
  void* memory = NULL;
  const int32_t status =
      clf_frame_allocate(frame, count * sizeof(clf_text), _Alignof(clf_text), &memory);
  if (status != CLF_SUCCESS) return status;
  clf_text* arguments = memory;
  for (uint64_t i = 0; i < count; ++i) arguments[i] = (clf_text){words[i], strlen(words[i])};
  return clf_tool_run(frame, NAME, strlen(NAME), HOST, strlen(HOST), NULL, 0, arguments, count,
                      exit_status);
}

int main(int argc, char** argv) {
  clf_frame* frame = NULL;
  if (argc < 1 || clf_frame_acquire(&frame) != CLF_SUCCESS) return EXIT_FAILURE;
  int32_t exit_status = EXIT_FAILURE;
  if (run(frame, argv + 1, (uint64_t)argc - 1, &exit_status) != CLF_SUCCESS)
    fprintf(stderr, "error: %s\n", (const char*)frame->error->message.data);
  clf_frame_release(frame);
  return exit_status;
}
