/* The fake driver's control interface. README.md lists the commands. */
#ifndef FAKE_OPENCL_H
#define FAKE_OPENCL_H

#if !defined(_WIN32)
#define FAKE_OPENCL_API __attribute__((visibility("default")))
#elif defined(fake_opencl_EXPORTS)
#define FAKE_OPENCL_API __declspec(dllexport)
#else
#define FAKE_OPENCL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/** The reply is valid until this thread's next command. */
FAKE_OPENCL_API const char* fake_opencl_control(const char* command);

#ifdef __cplusplus
}
#endif

#endif
