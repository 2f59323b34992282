# The fields of records, as "Record.field", and the keys of property lists, by their C names.
descriptions:
  fields:
    BufferRegion.origin: >-
      Where the part starts in its buffer, in bytes. It must meet the device's base address
      alignment, which the device reports in bits.
    BufferRegion.size: The size of the part, in bytes.
    DeviceAndHostTimer.device_timestamp: The time of the clock that profiling uses, in nanoseconds.
    DeviceAndHostTimer.host_timestamp: The time of the host's clock, in nanoseconds.
    ImageDesc.type: Whether the image is 1D, 2D or 3D, an array, or a 1D image over a buffer.
    ImageDesc.width: The width in pixels.
    ImageDesc.height: The height in pixels. A 1D image does not use it.
    ImageDesc.depth: The depth in pixels. Only a 3D image uses it.
    ImageDesc.array_size: How many layers an image array has. Other images do not use it.
    ImageDesc.row_pitch: >-
      The bytes from one row to the next, in the host memory or the buffer that holds the pixels. 0
      stands for rows without gaps.
    ImageDesc.slice_pitch: >-
      The bytes from one slice or layer to the next, in the host memory that holds the pixels. 0
      stands for slices without gaps.
    ImageDesc.num_mip_levels: >-
      How many mip levels the image has. It is 0 without cl_khr_mipmap_image.
    ImageDesc.num_samples: How many samples a pixel has. It must be 0.
    ImageDesc.mem_object: A buffer or an image whose memory the new image shares, or none.
    ImageFormat.channel_order: Which channels a pixel has and in what order, such as RGBA.
    ImageFormat.channel_data_type: How each channel is stored, such as a float or a normalized byte.
    NameVersion.version: The version of the extension, language, feature or kernel.
    NameVersion.name: The name of the extension, language, feature or kernel.

    DevicePciBusInfoKhr.domain: The domain part of the PCI address.
    DevicePciBusInfoKhr.bus: The bus part of the PCI address.
    DevicePciBusInfoKhr.device: The device part of the PCI address.
    DevicePciBusInfoKhr.function: The function part of the PCI address.
    DotProductAcceleration*.signed_accelerated: Whether a dot product of signed inputs is fast.
    DotProductAcceleration*.unsigned_accelerated: >-
      Whether a dot product of unsigned inputs is fast.
    DotProductAcceleration*.mixed_signedness_accelerated: >-
      Whether a dot product of one signed and one unsigned input is fast.
    DotProductAcceleration*.accumulating_saturating_signed_accelerated: >-
      Whether a dot product of signed inputs that is added with saturation is fast.
    DotProductAcceleration*.accumulating_saturating_unsigned_accelerated: >-
      Whether a dot product of unsigned inputs that is added with saturation is fast.
    DotProductAcceleration*.accumulating_saturating_mixed_signedness_accelerated: >-
      Whether a dot product of one signed and one unsigned input that is added with saturation is
      fast.
    GlObjectInfo.gl_object_type: Whether the OpenGL object is a buffer, a texture or a renderbuffer.
    GlObjectInfo.gl_object_name: The number by which OpenGL knows the object.
    MutableNdRangeKernelKhr.sync_point: The number by which later recorded commands can wait for it.
    MutableNdRangeKernelKhr.command: The recorded launch.
    QueueFamilyPropertiesIntel.properties: The properties that the family's queues may have.
    QueueFamilyPropertiesIntel.capabilities: The kinds of command that the family's queues can run.
    QueueFamilyPropertiesIntel.count: How many queues the family has.
    QueueFamilyPropertiesIntel.name: The driver's name for the family.

  keys:
    CL_CONTEXT_PLATFORM: The platform of the context. By default that of its devices.
    CL_CONTEXT_INTEROP_USER_SYNC: >-
      Whether the program, and not the driver, synchronizes the memory that it shares with a
      graphics API. By default the driver does.
    CL_DEVICE_PARTITION_EQUALLY: >-
      Makes as many sub-devices as possible, each with this many compute units.
    CL_DEVICE_PARTITION_BY_COUNTS: Makes a sub-device for each number, with that many compute units.
    CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN: >-
      Makes a sub-device for each group of compute units that shares a NUMA node or a level of
      cache.
    CL_QUEUE_PROPERTIES: >-
      Whether the queue times its commands, runs them out of order, or is an on-device queue. By
      default it does none of these.
    CL_QUEUE_SIZE: The size of an on-device queue, in bytes. By default the device's preferred size.
    CL_SAMPLER_NORMALIZED_COORDS: >-
      Whether coordinates run from 0 to 1 across the image, and not in pixels. By default they do.
    CL_SAMPLER_ADDRESSING_MODE: What a read outside the image gives. By default the border color.
    CL_SAMPLER_FILTER_MODE: >-
      Whether a read takes the nearest pixel, or blends the neighboring ones. By default the
      nearest.

    CL_SAMPLER_MIP_FILTER_MODE_KHR: >-
      Whether a read takes the nearest mip level, or blends two. By default the nearest.
    CL_SAMPLER_LOD_MIN_KHR: >-
      The lowest level of detail, in mip levels, that a read may use. By default 0.
    CL_SAMPLER_LOD_MAX_KHR: >-
      The highest level of detail, in mip levels, that a read may use. By default there is no limit.
    CL_COMMAND_BUFFER_FLAGS_KHR: >-
      How the recording may be used, such as whether it can be changed later.
    CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR|CL_MUTABLE_DISPATCH_ASSERTS_KHR: >-
      Promises about later changes to recorded launches, which let the driver optimize.
    CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR: The parts of the launch that may be changed later.
    CL_CONTEXT_MEMORY_INITIALIZE_KHR: >-
      Whether local and private memory are cleared before a kernel runs.
    CL_CONTEXT_TERMINATE_KHR: Whether the context can be terminated. By default it can't.
    CL_GL_CONTEXT_KHR: The OpenGL context to share objects with.
    CL_EGL_DISPLAY_KHR: The EGLDisplay of the OpenGL context.
    CL_GLX_DISPLAY_KHR: The X11 Display of the OpenGL context.
    CL_WGL_HDC_KHR: The Windows device context of the OpenGL context.
    CL_CGL_SHAREGROUP_KHR: The macOS share group of the OpenGL context.
    CL_PRINTF_CALLBACK_ARM: The address of a C function that receives what kernels print.
    CL_PRINTF_BUFFERSIZE_ARM: The size of the buffer for what kernels print, in bytes.
    CL_CONTEXT_SHOW_DIAGNOSTICS_INTEL: >-
      The kinds of performance hint to send to the context's callback.
    CL_DEVICE_PARTITION_BY_NAMES_INTEL|CL_DEVICE_PARTITION_BY_NAMES_EXT: >-
      Makes one sub-device from the compute units with these numbers, counted from 0.
    CL_EGL_YUV_PLANE_INTEL: The plane of a planar YUV image to use, counted from 0.
    CL_IMPORT_TYPE_ARM: The kind of memory to import. By default ordinary host memory.
    CL_IMPORT_TYPE_PROTECTED_ARM: Whether the imported memory is protected memory.
    CL_IMPORT_DMA_BUF_DATA_CONSISTENCY_WITH_HOST_ARM: >-
      Whether the driver keeps an imported dma-buf consistent with what the host sees.
    CL_IMPORT_ANDROID_HARDWARE_BUFFER_PLANE_INDEX_ARM: The plane of the hardware buffer to import.
    CL_IMPORT_ANDROID_HARDWARE_BUFFER_LAYER_INDEX_ARM: The layer of the hardware buffer to import.
    CL_MEM_DEVICE_HANDLE_LIST_KHR|CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: >-
      The devices that may use the object. By default those of the context.
    CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR|CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR: >-
      A file descriptor, exported by another API, of the object to import.
    CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR|CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR: >-
      A Windows NT handle of the object to import.
    CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR|CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR: >-
      A Windows global share handle of the object to import.
    CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR|CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR: >-
      The address of the Windows name, in UTF-16, of the object to import.
    CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR: The file descriptor of a Linux dma-buf to import.
    CL_SEMAPHORE_HANDLE_SYNC_FD_KHR: The file descriptor of a Linux sync file to import.
    CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR: The handle of a Direct3D 12 fence to import.
    CL_SEMAPHORE_TYPE_KHR: The type of the semaphore. This key is required.
    CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: The kinds of handle that the semaphore can be exported as.
    CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT: Whether the buffer gets a fixed address on each device.
    CL_MEM_ALLOC_FLAGS_IMG|CL_MEM_ALLOC_FLAGS_INTEL: >-
      The vendor's flags for how to allocate the memory.
    CL_MEM_LOCALLY_UNCACHED_RESOURCE_INTEL: Whether the memory bypasses the device's cache.
    CL_MEM_DEVICE_ID_INTEL: The device whose memory should hold the object.
    CL_MEM_ALLOC_BUFFER_LOCATION_INTEL: The number of the device's global memory to allocate in.
    CL_MEM_CHANNEL_INTEL: The number of the memory channel to allocate in.
    CL_QUEUE_PRIORITY_KHR: A hint of how urgent the queue's commands are. By default medium.
    CL_QUEUE_THROTTLE_KHR: A hint of how far to favor speed over saving energy. By default medium.
    CL_QUEUE_JOB_SLOT_ARM: The number of the hardware job slot that runs the queue's commands.
    CL_QUEUE_KERNEL_BATCHING_ARM: Whether launches are gathered and sent to the device together.
    CL_QUEUE_DEFERRED_FLUSH_ARM: Whether a flush does its work on another thread.
    CL_QUEUE_COMPUTE_UNIT_LIMIT_ARM: The most compute units that the queue may use.
    CL_QUEUE_FAMILY_INTEL: The position of the queue's family in the device's list of families.
    CL_QUEUE_INDEX_INTEL: The position of the queue in its family, counted from 0.
