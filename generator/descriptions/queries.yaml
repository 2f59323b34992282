# The core info queries. A KHR or EXT query of the same name takes the text of the core one.
descriptions:
  queries:
    CL_*_REFERENCE_COUNT|CL_ACCELERATOR_REFERENCE_COUNT_INTEL: >-
      How many references the driver counts for the object, those of clframe included. It can change
      at any moment, so use it only to look for leaks.

    # Platforms
    CL_PLATFORM_PROFILE|CL_DEVICE_PROFILE: >-
      FULL_PROFILE, or EMBEDDED_PROFILE for the reduced form of OpenCL that small devices offer.
    CL_PLATFORM_VERSION|CL_DEVICE_VERSION: >-
      The supported OpenCL version as text, such as "OpenCL 3.0" followed by the vendor's own words.
    CL_PLATFORM_NUMERIC_VERSION|CL_DEVICE_NUMERIC_VERSION: >-
      The supported OpenCL version, as numbers that can be compared.
    CL_PLATFORM_NAME: The name under which the driver presents itself.
    CL_PLATFORM_VENDOR: The name of the driver's maker.
    CL_PLATFORM_EXTENSIONS: The names of the extensions that all of the platform's devices have.
    CL_PLATFORM_EXTENSIONS_WITH_VERSION: The platform's extensions, each with its version.
    CL_PLATFORM_HOST_TIMER_RESOLUTION: >-
      The length of one tick of the host timer, in nanoseconds. It is 0 if the driver has no such
      timer.

    # What a device is
    CL_DEVICE_TYPE: Whether the device is a CPU, a GPU, an accelerator or a custom device.
    CL_DEVICE_NAME: The name of the device's model.
    CL_DEVICE_VENDOR: The name of the device's maker.
    CL_DEVICE_VENDOR_ID: A number that identifies the device's maker, usually its PCI vendor id.
    CL_DEVICE_PLATFORM: The platform whose driver runs the device.
    CL_DRIVER_VERSION: The release of the driver, written in the vendor's own way.
    CL_DEVICE_EXTENSIONS: The names of the extensions that the device has.
    CL_DEVICE_EXTENSIONS_WITH_VERSION: The device's extensions, each with its version.
    CL_DEVICE_AVAILABLE: Whether the device can run commands now.
    CL_DEVICE_ENDIAN_LITTLE: Whether the device stores the lowest byte of a number first.
    CL_DEVICE_ADDRESS_BITS: The width of a pointer to global memory, in bits. It is 32 or 64.
    CL_DEVICE_MAX_CLOCK_FREQUENCY: >-
      The device's clock rate in MHz. The driver decides which clock it reports, and at what load.
    CL_DEVICE_PROFILING_TIMER_RESOLUTION: >-
      The length of one tick of the clock that times commands, in nanoseconds.
    CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: >-
      The newest release of the Khronos conformance tests that the device has passed.

    # Work-items and work-groups
    CL_DEVICE_MAX_COMPUTE_UNITS: >-
      How many compute units, such as CPU threads or GPU multiprocessors, the device has. Each
      work-group runs on one of them.
    CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: How many dimensions a launch may have. It is usually 3.
    CL_DEVICE_MAX_WORK_GROUP_SIZE: >-
      The most work-items in one work-group, over all dimensions together. A kernel's own limit may
      be lower.
    CL_DEVICE_MAX_WORK_ITEM_SIZES: The most work-items along each dimension of a work-group.
    CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: >-
      Work-groups tend to run best when their number of work-items is a multiple of this.
    CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: >-
      Whether the device can run a launch whose global size is not a multiple of its local size.
    CL_DEVICE_MAX_NUM_SUB_GROUPS: >-
      The most sub-groups in one work-group. It is 0 if the device has no sub-groups.
    CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: >-
      Whether a sub-group keeps running while another one of its work-group waits.

    # Numbers
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: How many lanes a char vector should have to run best.
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: How many lanes a short vector should have to run best.
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT: How many lanes an int vector should have to run best.
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG: How many lanes a long vector should have to run best.
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: How many lanes a float vector should have to run best.
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: >-
      How many lanes a double vector should have to run best. It is 0 if the device has no doubles.
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: >-
      How many lanes a half vector should have to run best. It is 0 without cl_khr_fp16.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: How many chars one of the hardware's vectors holds.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: How many shorts one of the hardware's vectors holds.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_INT: How many ints one of the hardware's vectors holds.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: How many longs one of the hardware's vectors holds.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: How many floats one of the hardware's vectors holds.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: >-
      How many doubles one of the hardware's vectors holds. It is 0 if the device has no doubles.
    CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: >-
      How many halves one of the hardware's vectors holds. It is 0 without cl_khr_fp16.
    CL_DEVICE_SINGLE_FP_CONFIG: >-
      The rounding modes, special values and other IEEE 754 features that float arithmetic has.
    CL_DEVICE_DOUBLE_FP_CONFIG: >-
      The rounding modes, special values and other IEEE 754 features that double arithmetic has. It
      is empty if the device has no doubles.

    # Memory
    CL_DEVICE_GLOBAL_MEM_SIZE: How much global memory the device has in all, in bytes.
    CL_DEVICE_MAX_MEM_ALLOC_SIZE: The largest size of one buffer or image, in bytes.
    CL_DEVICE_MEM_BASE_ADDR_ALIGN: >-
      The alignment that the start of a sub-buffer needs, in bits. Divide it by 8 to get bytes.
    CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: The smallest alignment that suits every data type, in bytes.
    CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: >-
      Whether global memory is cached for reads, for writes too, or not.
    CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: >-
      The length of a line in the cache of global memory, in bytes.
    CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: How much the cache of global memory holds, in bytes.
    CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: >-
      The largest buffer that a kernel can take as constant memory, in bytes.
    CL_DEVICE_MAX_CONSTANT_ARGS: The most pointers to constant memory that one kernel can take.
    CL_DEVICE_LOCAL_MEM_TYPE: Whether local memory is hardware of its own, or part of global memory.
    CL_DEVICE_LOCAL_MEM_SIZE: How much local memory one work-group can use, in bytes.
    CL_DEVICE_ERROR_CORRECTION_SUPPORT: Whether global and constant memory correct bit errors (ECC).
    CL_DEVICE_HOST_UNIFIED_MEMORY: Whether the device and the host use the same physical memory.
    CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: >-
      The largest variable that a program can declare in global memory, in bytes. It is 0 if the
      device has no such variables.
    CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: >-
      How many bytes of a program's global variables fit the device's fast storage for them.
    CL_DEVICE_SVM_CAPABILITIES: The kinds of shared virtual memory that the device has, if any.
    CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT: >-
      The best alignment for atomics in fine-grained shared virtual memory, in bytes. 0 stands for
      the size of the type.
    CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT: >-
      The best alignment for atomics in global memory, in bytes. 0 stands for the size of the type.
    CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: >-
      The best alignment for atomics in local memory, in bytes. 0 stands for the size of the type.
    CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: >-
      The memory orders and scopes that atomic operations can use.
    CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: The memory orders and scopes that atomic fences can use.
    CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: >-
      Whether the driver would rather have the program synchronize the memory that it shares with a
      graphics API, than do that itself.

    # A device's images and pipes
    CL_DEVICE_IMAGE_SUPPORT: Whether the device has images and samplers.
    CL_DEVICE_MAX_READ_IMAGE_ARGS: The most read-only images that one kernel can take.
    CL_DEVICE_MAX_WRITE_IMAGE_ARGS: The most write-only images that one kernel can take.
    CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: >-
      The most images, write-only and read-write together, that one kernel can take. It is 0 if the
      device has no read-write images.
    CL_DEVICE_MAX_SAMPLERS: The most samplers that one kernel can use.
    CL_DEVICE_IMAGE2D_MAX_WIDTH: >-
      The largest width of a 2D image, or of a 1D image that is not over a buffer, in pixels.
    CL_DEVICE_IMAGE2D_MAX_HEIGHT: The largest height of a 2D image, in pixels.
    CL_DEVICE_IMAGE3D_MAX_WIDTH: The largest width of a 3D image, in pixels.
    CL_DEVICE_IMAGE3D_MAX_HEIGHT: The largest height of a 3D image, in pixels.
    CL_DEVICE_IMAGE3D_MAX_DEPTH: The largest depth of a 3D image, in pixels.
    CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: The largest width of a 1D image over a buffer, in pixels.
    CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: The most layers that an image array can have.
    CL_DEVICE_IMAGE_PITCH_ALIGNMENT: >-
      The row pitch of a 2D image over a buffer must be a multiple of this many pixels. It is 0 if
      the device has no such images.
    CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: >-
      The alignment, in pixels, that a buffer's host memory needs before a 2D image can be made over
      the buffer. It is 0 if the device has no such images.
    CL_DEVICE_PIPE_SUPPORT: Whether the device has pipes.
    CL_DEVICE_MAX_PIPE_ARGS: The most pipes that one kernel can take.
    CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: >-
      The most reservations that one work-item can hold on a pipe at once.
    CL_DEVICE_PIPE_MAX_PACKET_SIZE: The largest packet that a pipe can carry, in bytes.

    # A device's compiler and kernels
    CL_DEVICE_COMPILER_AVAILABLE: Whether the driver can compile source code for the device.
    CL_DEVICE_LINKER_AVAILABLE: Whether the driver can link compiled programs for the device.
    CL_DEVICE_EXECUTION_CAPABILITIES: >-
      Whether the device runs only OpenCL kernels, or also native functions of the host.
    CL_DEVICE_OPENCL_C_VERSION: >-
      The newest OpenCL C that the compiler has with all of its older features, as text such as
      "OpenCL C 1.2". A device with OpenCL C 3.0 may name 1.2 here.
    CL_DEVICE_OPENCL_C_ALL_VERSIONS: Every version of OpenCL C that the compiler accepts.
    CL_DEVICE_OPENCL_C_FEATURES: >-
      The optional features of OpenCL C that the compiler has, such as __opencl_c_fp64.
    CL_DEVICE_IL_VERSION: The intermediate languages that the device accepts, such as SPIR-V_1.2.
    CL_DEVICE_ILS_WITH_VERSION: >-
      The intermediate languages that the device accepts, with their versions.
    CL_DEVICE_BUILT_IN_KERNELS: The names of the kernels that come with the device.
    CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: >-
      The kernels that come with the device, with their versions.
    CL_DEVICE_MAX_PARAMETER_SIZE: How many bytes all the arguments of one kernel may take together.
    CL_DEVICE_PRINTF_BUFFER_SIZE: How many bytes one launch can write with printf.
    CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: >-
      Whether kernels can call functions such as work_group_reduce_add and work_group_broadcast.
    CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: >-
      Whether one pointer in a kernel can point to global, local or private memory alike.

    # A device's queues
    CL_DEVICE_QUEUE_PROPERTIES|CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: >-
      The properties that an ordinary queue of the device may have, such as profiling and
      out-of-order execution.
    CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: >-
      Whether kernels can enqueue kernels, and whether their default queue can be replaced.
    CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: >-
      The properties that an on-device queue, to which kernels enqueue kernels, may have.
    CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: >-
      The size at which an on-device queue works best, in bytes.
    CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: The largest size of an on-device queue, in bytes.
    CL_DEVICE_MAX_ON_DEVICE_QUEUES: >-
      The most on-device queues that the device can have in one context.
    CL_DEVICE_MAX_ON_DEVICE_EVENTS: The most events that kernels can hold for one on-device queue.

    # Sub-devices
    CL_DEVICE_PARENT_DEVICE: The device that this one was split from, or none for a whole device.
    CL_DEVICE_PARTITION_MAX_SUB_DEVICES: The most sub-devices that the device can be split into.
    CL_DEVICE_PARTITION_PROPERTIES|CL_DEVICE_PARTITION_TYPES_EXT: >-
      The ways in which the device can be split.
    CL_DEVICE_PARTITION_AFFINITY_DOMAIN|CL_DEVICE_AFFINITY_DOMAINS_EXT: >-
      The levels of the memory system, such as NUMA nodes or caches, at which the device can be
      split.
    CL_DEVICE_PARTITION_TYPE|CL_DEVICE_PARTITION_STYLE_EXT: >-
      How this sub-device was split from its parent. It is empty for a whole device.

    # Contexts and queues
    CL_CONTEXT_DEVICES: The devices that belong to the context.
    CL_CONTEXT_NUM_DEVICES: How many devices belong to the context.
    CL_CONTEXT_PROPERTIES|CL_QUEUE_PROPERTIES_ARRAY|CL_MEM_PROPERTIES|CL_PIPE_PROPERTIES|CL_SAMPLER_PROPERTIES: &made_with >-
      The property list that the object was made with, which may be empty.
    CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR|CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR|CL_SEMAPHORE_PROPERTIES_KHR: *made_with
    CL_QUEUE_CONTEXT|CL_MEM_CONTEXT|CL_SAMPLER_CONTEXT|CL_PROGRAM_CONTEXT|CL_KERNEL_CONTEXT|CL_EVENT_CONTEXT: &context >-
      The context that the object belongs to.
    CL_COMMAND_BUFFER_CONTEXT_KHR|CL_SEMAPHORE_CONTEXT_KHR|CL_ACCELERATOR_CONTEXT_INTEL: *context
    CL_QUEUE_DEVICE: The device that runs the queue's commands.
    CL_QUEUE_PROPERTIES: >-
      Whether the queue times its commands, runs them out of order, or is on-device.
    CL_QUEUE_SIZE: The size of an on-device queue, in bytes. Any other queue fails this query.
    CL_QUEUE_DEVICE_DEFAULT: The default on-device queue of this queue's device, if it has one.

    # Buffers, images, pipes and samplers
    CL_MEM_TYPE: Whether the object is a buffer, a pipe, or one of the types of image.
    CL_MEM_FLAGS: >-
      The flags that the object was made with, and those that it inherits from its buffer.
    CL_MEM_HOST_PTR: >-
      The address of the host memory that the object lives in, or 0 if it has its own.
    CL_MEM_MAP_COUNT: >-
      How many mappings of the object are open. It can change at any moment, so use it only to
      debug.
    CL_MEM_ASSOCIATED_MEMOBJECT: >-
      The object whose memory this one shares, such as the parent of a sub-buffer, or else none.
    CL_MEM_OFFSET: Where a sub-buffer starts in its parent, in bytes. It is 0 for any other object.
    CL_MEM_USES_SVM_POINTER|CL_MEM_USES_SVM_POINTER_ARM: >-
      Whether the host memory that the buffer lives in is shared virtual memory.
    CL_IMAGE_FORMAT: The channels of the image's pixels, and the data type of each channel.
    CL_IMAGE_ELEMENT_SIZE: The size of one pixel, in bytes.
    CL_IMAGE_ROW_PITCH: The bytes from one row of the image to the next.
    CL_IMAGE_SLICE_PITCH: >-
      The bytes from one slice of a 3D image, or one layer of an array, to the next. It is 0 for
      other images.
    CL_IMAGE_WIDTH: The width in pixels.
    CL_IMAGE_HEIGHT: The height in pixels. It is 0 for a 1D image.
    CL_IMAGE_DEPTH: The depth in pixels. It is 0 unless the image is 3D.
    CL_IMAGE_ARRAY_SIZE: How many layers an image array has. It is 0 for other images.
    CL_IMAGE_BUFFER: The buffer that holds the image's pixels, if the image was made over one.
    CL_IMAGE_NUM_MIP_LEVELS: >-
      The number of mip levels that the image was made with, which is usually 0.
    CL_IMAGE_NUM_SAMPLES: The number of samples per pixel that the image was made with, usually 0.
    CL_PIPE_PACKET_SIZE: The size of one packet, in bytes.
    CL_PIPE_MAX_PACKETS: How many packets the pipe can hold at once.
    CL_SAMPLER_NORMALIZED_COORDS: >-
      Whether coordinates run from 0 to 1 across the image, and not in pixels.
    CL_SAMPLER_ADDRESSING_MODE: What a read outside the image gives.
    CL_SAMPLER_FILTER_MODE: Whether a read takes the nearest pixel, or blends the neighboring ones.
    CL_SAMPLER_MIP_FILTER_MODE: Whether a read takes the nearest mip level, or blends two.
    CL_SAMPLER_LOD_MIN: The lowest level of detail, in mip levels, that a read may use.
    CL_SAMPLER_LOD_MAX: The highest level of detail, in mip levels, that a read may use.

    # Programs
    CL_PROGRAM_NUM_DEVICES: How many devices the program is for.
    CL_PROGRAM_DEVICES: The devices that the program is for.
    CL_PROGRAM_SOURCE: >-
      The program's OpenCL C source. It may be empty unless it was made from source.
    CL_PROGRAM_IL: The intermediate code that the program was made from. Otherwise it is empty.
    CL_PROGRAM_BINARY_SIZES: >-
      The size in bytes of the binary for each of the program's devices, or 0 where there is none.
    CL_PROGRAM_NUM_KERNELS: How many kernel functions the program has. It must have been built.
    CL_PROGRAM_KERNEL_NAMES: The names of the program's kernel functions. It must have been built.
    CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT: >-
      Whether global variables of the program have constructors, which run before its first kernel.
    CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: >-
      Whether global variables of the program have destructors, which run when it is deleted.
    CL_PROGRAM_BUILD_STATUS: >-
      Whether the last build for a device succeeded, failed or is still running, or none was
      started.
    CL_PROGRAM_BUILD_OPTIONS: The options that the driver got for the last build for a device.
    CL_PROGRAM_BUILD_LOG: The errors and warnings of the last build for a device.
    CL_PROGRAM_BINARY_TYPE: >-
      Whether the binary for a device is a compiled object, a library or an executable, or is
      missing.
    CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: >-
      How many bytes the program's variables in global memory take on a device.

    # Kernels
    CL_KERNEL_FUNCTION_NAME: The name of the kernel's function in the source.
    CL_KERNEL_NUM_ARGS: How many arguments the kernel takes.
    CL_KERNEL_PROGRAM: The program that the kernel comes from.
    CL_KERNEL_ATTRIBUTES: >-
      The attributes of the kernel's declaration, such as reqd_work_group_size(8,8,1), separated by
      spaces. It is empty unless the program was built from source.
    CL_KERNEL_ARG_ADDRESS_QUALIFIER: >-
      The memory that a parameter points to: global, local or constant. A plain value is private.
    CL_KERNEL_ARG_ACCESS_QUALIFIER: Whether the kernel reads an image parameter, writes it, or both.
    CL_KERNEL_ARG_TYPE_NAME: The type of a parameter without its qualifiers, such as "float*".
    CL_KERNEL_ARG_TYPE_QUALIFIER: Which of const, restrict, volatile and pipe a parameter has.
    CL_KERNEL_ARG_NAME: The name of a parameter in the source.
    CL_KERNEL_WORK_GROUP_SIZE: >-
      The most work-items that one work-group of this kernel can have on a device, over all
      dimensions together.
    CL_KERNEL_COMPILE_WORK_GROUP_SIZE: >-
      The work-items in each dimension that the kernel demands with reqd_work_group_size, or three
      zeros if it does not.
    CL_KERNEL_LOCAL_MEM_SIZE: >-
      How many bytes of local memory one work-group uses, with the local arguments that are set now.
    CL_KERNEL_PRIVATE_MEM_SIZE: How many bytes of private memory each work-item needs, at least.
    CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: >-
      This kernel tends to run best when the number of work-items in a work-group is a multiple of
      this.
    CL_KERNEL_GLOBAL_WORK_SIZE: >-
      The most work-items of a launch, in each dimension. Only a built-in kernel, or a kernel on a
      custom device, answers this query.
    CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: >-
      How many work-items the largest sub-group has. The input is the size of the work-group.
    CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: >-
      How many sub-groups one work-group has. The input is the size of the work-group.
    CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: >-
      A work-group size, in work-items, that gives as many sub-groups as the input says. It is all
      zeros if there is none.
    CL_KERNEL_MAX_NUM_SUB_GROUPS: The most sub-groups that one work-group of this kernel can have.
    CL_KERNEL_COMPILE_NUM_SUB_GROUPS: >-
      How many sub-groups per work-group the kernel's code demands, or 0 if it does not say.

    # Events
    CL_EVENT_COMMAND_QUEUE: The queue of the event's command, or none for a user event.
    CL_EVENT_COMMAND_TYPE: The kind of command that the event follows, such as a read or a launch.
    CL_EVENT_COMMAND_EXECUTION_STATUS: >-
      Whether the command is queued, submitted, running or complete. A negative value is its error.
      Asking does not replace a wait, which is what makes the command's results visible.
    CL_PROFILING_COMMAND_QUEUED: >-
      When the command entered the queue, in nanoseconds of the device's clock. It needs a queue
      with profiling, and a command that has ended.
    CL_PROFILING_COMMAND_SUBMIT: >-
      When the driver sent the command to the device, in nanoseconds of the device's clock. It needs
      a queue with profiling, and a command that has ended.
    CL_PROFILING_COMMAND_START: >-
      When the command began to run, in nanoseconds of the device's clock. It needs a queue with
      profiling, and a command that has ended.
    CL_PROFILING_COMMAND_END: >-
      When the command stopped running, in nanoseconds of the device's clock. It needs a queue with
      profiling, and a command that has ended.
    CL_PROFILING_COMMAND_COMPLETE: >-
      When the command and all the kernels that it enqueued had ended, in nanoseconds of the
      device's clock. It needs a queue with profiling.
