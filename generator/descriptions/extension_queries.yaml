# The info queries of extensions. Those with the name of a core query are in queries.yaml.
descriptions:
  queries:
    # Command buffers
    CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR: >-
      What command buffers can do across the platform's devices.
    CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR: >-
      The optional features of command buffers that the device has.
    CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR: >-
      The properties that a queue may have when commands are recorded for it.
    CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR: >-
      The properties that a queue must have before commands can be recorded for it.
    CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR: >-
      How many devices this one can synchronize recorded commands with, without the host's help.
    CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR: >-
      The devices that this one can synchronize recorded commands with, without the host's help.
    CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR: >-
      The parts of a recorded launch that can be changed later.
    CL_COMMAND_BUFFER_QUEUES_KHR: The queues that the commands are recorded for.
    CL_COMMAND_BUFFER_NUM_QUEUES_KHR: How many queues the commands are recorded for.
    CL_COMMAND_BUFFER_STATE_KHR: Whether the command buffer is still recording, or can be enqueued.
    CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR: The queue that the command was recorded for.
    CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR: The command buffer that holds the command.
    CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR: The kind of command that was recorded.
    CL_MUTABLE_DISPATCH_KERNEL_KHR: The kernel of the recorded launch.
    CL_MUTABLE_DISPATCH_DIMENSIONS_KHR: How many dimensions the recorded launch has.
    CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR: >-
      The global id of the first work-item, in each dimension.
    CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR: The total number of work-items, in each dimension.
    CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR: >-
      The number of work-items in a work-group, in each dimension.

    # Semaphores and external memory
    CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR|CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR: >-
      The kinds of handle from which the memory of another API can be imported.
    CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR: >-
      The kinds of handle whose imported images are taken to be stored row by row.
    CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR|CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR: >-
      The kinds of handle from which a semaphore can be imported.
    CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR|CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: >-
      The kinds of handle that a semaphore can be exported as.
    CL_PLATFORM_SEMAPHORE_TYPES_KHR|CL_DEVICE_SEMAPHORE_TYPES_KHR: >-
      The types of semaphore that can be made.
    CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: >-
      The kinds of handle that this semaphore can be exported as.
    CL_SEMAPHORE_EXPORTABLE_KHR: Whether the semaphore can be exported to another API.
    CL_SEMAPHORE_PAYLOAD_KHR: >-
      The semaphore's value, which for a binary one is 1 while it is signaled.
    CL_SEMAPHORE_TYPE_KHR: The type that the semaphore was made with.
    CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: The devices that may use the semaphore.

    # OpenGL
    CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR: The device that an OpenGL context is rendering on now.
    CL_DEVICES_FOR_GL_CONTEXT_KHR: The devices that can share objects with an OpenGL context.
    CL_GL_TEXTURE_TARGET: The OpenGL target of the shared texture, such as GL_TEXTURE_2D.
    CL_GL_MIPMAP_LEVEL: The mip level of the OpenGL texture that is shared.

    # Other KHR and EXT extensions
    CL_PLATFORM_ICD_SUFFIX_KHR: >-
      The ending of the names of this vendor's extension functions, such as NV.
    CL_DEVICE_HALF_FP_CONFIG: >-
      The rounding modes, special values and other IEEE 754 features that half arithmetic has.
    CL_DEVICE_TERMINATE_CAPABILITY_KHR: Whether a context with this device can be terminated.
    CL_DEVICE_SPIR_VERSIONS: >-
      The versions of SPIR, the forerunner of SPIR-V, that the device accepts.
    CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR: >-
      The extended instruction sets that SPIR-V code may import.
    CL_DEVICE_SPIRV_EXTENSIONS_KHR: The SPIR-V extensions that the device accepts.
    CL_DEVICE_SPIRV_CAPABILITIES_KHR: >-
      The SPIR-V capabilities that the device accepts, by their numbers.
    CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT: >-
      The version of C++ for OpenCL that the compiler accepts.
    CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR: The compiler's version of OpenCL C, as numbers.
    CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR: The most named barriers that one work-group can have.
    CL_DEVICE_UUID_KHR: 16 bytes that identify the device across processes and APIs.
    CL_DRIVER_UUID_KHR: 16 bytes that identify the device's driver across processes and APIs.
    CL_DEVICE_LUID_VALID_KHR: >-
      Whether the device has a LUID, the identifier that Windows gives an adapter.
    CL_DEVICE_LUID_KHR: The 8 bytes of the device's Windows LUID, if it has one.
    CL_DEVICE_NODE_MASK_KHR: >-
      The bit that stands for the device among the nodes of its Windows adapter.
    CL_DEVICE_PCI_BUS_INFO_KHR: The device's address on the PCI bus.
    CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR: >-
      The forms of input that integer dot products accept.
    CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR: >-
      Which dot products of 8-bit vectors are faster than the same arithmetic written out.
    CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR: >-
      Which dot products of four bytes packed in an integer are faster than the same arithmetic
      written out.
    CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: >-
      The atomic operations on floats that kernels can use.
    CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: >-
      The atomic operations on doubles that kernels can use.
    CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: The atomic operations on halves that kernels can use.
    CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR: >-
      The clocks that a kernel can read: those of the device, the work-group or the sub-group.
    CL_MEM_DEVICE_ADDRESS_EXT: The buffer's fixed address on each device of its context.
    CL_IMAGE_REQUIREMENTS_BASE_ADDRESS_ALIGNMENT_EXT: >-
      The alignment, in bytes, that the memory under such an image needs.
    CL_IMAGE_REQUIREMENTS_ROW_PITCH_ALIGNMENT_EXT: >-
      The row pitch of such an image must be a multiple of this many bytes.
    CL_IMAGE_REQUIREMENTS_SLICE_PITCH_ALIGNMENT_EXT: >-
      The slice pitch of such an image must be a multiple of this many bytes.
    CL_IMAGE_REQUIREMENTS_SIZE_EXT: How many bytes a buffer needs to hold such an image.
    CL_IMAGE_REQUIREMENTS_MAX_WIDTH_EXT: The largest width of such an image, in pixels.
    CL_IMAGE_REQUIREMENTS_MAX_HEIGHT_EXT: The largest height of such an image, in pixels.
    CL_IMAGE_REQUIREMENTS_MAX_DEPTH_EXT: The largest depth of such an image, in pixels.
    CL_IMAGE_REQUIREMENTS_MAX_ARRAY_SIZE_EXT: The most layers of such an image array.

    # NVIDIA
    CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: >-
      The first number of the CUDA compute capability, as 8 in 8.6.
    CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV: >-
      The second number of the CUDA compute capability, as 6 in 8.6.
    CL_DEVICE_REGISTERS_PER_BLOCK_NV: How many 32-bit registers one work-group can use.
    CL_DEVICE_WARP_SIZE_NV: How many work-items run in step as one warp.
    CL_DEVICE_GPU_OVERLAP_NV: Whether the device can transfer memory while it runs a kernel.
    CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV: Whether the system stops a kernel that runs for too long.
    CL_DEVICE_INTEGRATED_MEMORY_NV: Whether the device and the host use the same physical memory.

    # AMD
    CL_DEVICE_PROFILING_TIMER_OFFSET_AMD: >-
      The nanoseconds to add to a profiling time to get the time since the Unix epoch.
    CL_DEVICE_TOPOLOGY_AMD: The device's PCIe address, as the 24 bytes of a cl_device_topology_amd.
    CL_DEVICE_BOARD_NAME_AMD: The name under which the graphics card is sold.
    CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: >-
      How much global memory is free, in KiB. A second number is the largest free block.
    CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD: How many SIMD units each compute unit has.
    CL_DEVICE_SIMD_WIDTH_AMD: How many lanes each SIMD unit has.
    CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD: How many operations one instruction gives each SIMD lane.
    CL_DEVICE_WAVEFRONT_WIDTH_AMD: How many work-items run in step as one wavefront.
    CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD: How many channels global memory has.
    CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD: How many banks each channel of global memory has.
    CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD: The width of a bank of global memory, in bytes.
    CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD: >-
      How much local memory each compute unit has, in bytes.
    CL_DEVICE_LOCAL_MEM_BANKS_AMD: How many banks local memory has.
    CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD: >-
      Whether the device can record a thread trace for AMD's profilers.
    CL_DEVICE_GFXIP_MAJOR_AMD: The major version of the GPU's architecture, as 10 in gfx1030.
    CL_DEVICE_GFXIP_MINOR_AMD: The minor version of the GPU's architecture, as 3 in gfx1030.
    CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD: >-
      How many hardware queues can run commands at the same time.
    CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD: >-
      How many work-items a work-group should have to run best.
    CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD: >-
      The most work-items that the hardware allows in one work-group, which may be more than the
      core query reports.
    CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD: >-
      The size of constant buffer that works best, in bytes.
    CL_DEVICE_PCIE_ID_AMD|CL_DEVICE_ID_INTEL: >-
      A number that identifies the device's model, usually its PCI id.

    # Arm, Imagination and Qualcomm
    CL_DEVICE_SVM_CAPABILITIES_ARM: The kinds of shared virtual memory that the device has, if any.
    CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM: A mask with one bit set for the id of each compute unit.
    CL_DEVICE_JOB_SLOTS_ARM: A mask with one bit set for each job slot that a queue can choose.
    CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM: >-
      The controls over scheduling that the device has.
    CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM: >-
      The numbers of registers per thread that a build can ask for.
    CL_DEVICE_MAX_WARP_COUNT_ARM: The most warps that a kernel can run on one compute unit.
    CL_KERNEL_MAX_WARP_COUNT_ARM: The most warps that this kernel can run on one compute unit.
    CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM: >-
      The ways in which a kernel can end its launch early.
    CL_EVENT_COMMAND_TERMINATION_REASON_ARM: >-
      Whether the command ran to its end, was ended early by its kernel, or failed.
    CL_DEVICE_MEMORY_CAPABILITIES_IMG: The allocation flags that the device supports.
    CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM: How many spare bytes imported memory needs at its end.
    CL_DEVICE_PAGE_SIZE_QCOM: The size of the device's memory pages, in bytes.
    CL_IMAGE_ROW_ALIGNMENT_QCOM: The alignment, in bytes, that the rows of such an image need.
    CL_IMAGE_SLICE_ALIGNMENT_QCOM: The alignment, in bytes, that the slices of such an image need.
    CL_CONTEXT_PERF_HINT_QCOM: How far the context favors speed over saving energy.

    # Intel
    CL_DEVICE_IP_VERSION_INTEL: The version of the device's architecture.
    CL_DEVICE_NUM_SLICES_INTEL: How many slices, the largest building blocks, the GPU has.
    CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL: The most sub-slices that one slice of the GPU has.
    CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL: >-
      The most execution units that one sub-slice of the GPU has.
    CL_DEVICE_NUM_THREADS_PER_EU_INTEL: >-
      How many hardware threads one execution unit can hold at once.
    CL_DEVICE_FEATURE_CAPABILITIES_INTEL: >-
      The optional instructions, such as DP4A, that the device has.
    CL_DEVICE_ME_VERSION_INTEL: The version of the device's motion estimation interface.
    CL_DEVICE_AVC_ME_VERSION_INTEL: >-
      The version of the AVC motion estimation functions that kernels can call.
    CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL: >-
      Whether a kernel that estimates AVC motion can also read images through a sampler.
    CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL: >-
      Whether a kernel that estimates AVC motion can be preempted.
    CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL: >-
      The sets of graphics APIs that one context can share with together. Each set is a run of
      context property keys that ends with 0.
    CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL: >-
      How many sets of graphics APIs there are that one context can share with together.
    CL_DEVICE_SUB_GROUP_SIZES_INTEL: >-
      The sizes of sub-group, in work-items, that a kernel can demand.
    CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL: The largest width of a planar YUV image, in pixels.
    CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL: The largest height of a planar YUV image, in pixels.
    CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL: >-
      How the device can access unified shared memory on the host.
    CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL: >-
      How the device can access its own unified shared memory.
    CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: >-
      How the device can access unified shared memory that moves between it and the host.
    CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: >-
      How the device can access unified shared memory that moves between several devices.
    CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL: >-
      How the device can access ordinary memory from malloc.
    CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL: The device's families of queues, and what each can do.
    CL_QUEUE_FAMILY_INTEL: The position of the queue's family in the device's list of families.
    CL_QUEUE_INDEX_INTEL: The position of the queue in its family, counted from 0.
    CL_MEM_ALLOC_FLAGS_INTEL: The flags that unified shared memory was allocated with.
    CL_MEM_ALLOC_TYPE_INTEL: >-
      Whether unified shared memory is on the host, on a device, or moves between them.
    CL_MEM_ALLOC_BASE_PTR_INTEL: The address at which the whole allocation starts.
    CL_MEM_ALLOC_SIZE_INTEL: The size of the whole allocation, in bytes.
    CL_MEM_ALLOC_DEVICE_INTEL: The device that the memory was allocated for, if any.
    CL_MEM_ALLOC_BUFFER_LOCATION_INTEL: >-
      The number of the device's global memory that holds the allocation.
    CL_PROGRAM_NUM_HOST_PIPES_INTEL: How many pipes the program declares that the host can use.
    CL_PROGRAM_HOST_PIPE_NAMES_INTEL: The names of the program's pipes that the host can use.
    CL_KERNEL_SPILL_MEM_SIZE_INTEL: >-
      How many bytes the kernel uses for values that don't fit its registers.
    CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: >-
      The sub-group size, in work-items, that the kernel's code demands, or 0 if it does not say.
    CL_ACCELERATOR_DESCRIPTOR_INTEL: The bytes of the C struct that the accelerator was made with.
    CL_ACCELERATOR_TYPE_INTEL: The kind of hardware that the accelerator stands for.
