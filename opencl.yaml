# What the OpenCL headers don't say. docs/regenerating.md describes the first three sections, and
# docs/opencl-yaml.md the others. In a pattern, * is any run of characters and | is "or".
format: 2

headers:
  core: CL/cl.h
  extensions: [CL/cl_ext.h, CL/cl_gl.h, CL/cl_egl.h]
  # Until 2021 these held extensions of their own.
  optional: [CL/cl_ext_intel.h, CL/cl_gl_ext.h]
  defines: [CL_ENABLE_BETA_EXTENSIONS]

# A declaration belongs to the banner or marker macro above it. Hand-written headers (until
# 2023.02.06) put these under another.
extensions:
  cl_khr_egl_image: [CL_COMMAND_*_EGL_OBJECTS_KHR]
  cl_khr_egl_event: [CLeglSyncKHR]
  cl_khr_gl_event: [cl_GLsync, clCreateEventFromGLsyncKHR, CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR]
  cl_khr_gl_msaa_sharing: [CL_GL_NUM_SAMPLES]
  cl_intel_exec_by_local_thread: [CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL]
  cl_intel_accelerator:
    - cl*AcceleratorINTEL
    - clGetAcceleratorInfoINTEL
    - cl_accelerator_*intel
    - CL_ACCELERATOR_*_INTEL
    - CL_INVALID_ACCELERATOR_*INTEL
  cl_intel_motion_estimation:
    - cl_motion_estimation_desc_intel
    - CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL
    - CL_ME_MB_TYPE_*|CL_ME_SUBPIXEL_MODE_*|CL_ME_SAD_ADJUST_MODE_*|CL_ME_SEARCH_PATH_*

# A constant's group is the typedef that the comment above it names.
constants:
  omit:
    - CL_API_*|CL_EXT_PREFIX_*|CL_EXT_SUFFIX_*  # Decorations of prototypes.
    - CL_HAS_*_VECTOR_FIELDS                    # Switches.
    - CL_PROGRAM_STRING_DEBUG_INFO              # Depends on the file and line of its use.

  # Comments that name no typedef, or misname it.
  headings:
    error_code: ["*rror code*|*rror Code*|Error type*"]
    execution_status: [command execution status]
    cl_command_type: [Command type*|*CL_EVENT_COMMAND_TYPE*]
    cl_kernel_work_group_info: [cl_kernel_work*group_info]
    cl_mem_info_intel: [cl_mem_alloc_info_intel]
    cl_semaphore_type_khr: [cl_semaphore_type]
    cl_device_unified_shared_memory_capabilities_intel:
      - cl_unified_shared_memory_capabilities_intel*

  # Constants whose comment is wrong or missing in some release.
  groups:
    error_code: [CL_GRALLOC_RESOURCE_NOT_ACQUIRED_IMG, CL_INVALID_GRALLOC_OBJECT_IMG]
    cl_channel_order:
      - CL_NV21_IMG|CL_YV12_IMG
      - CL_NV12_INTEL|CL_YUYV_INTEL|CL_UYVY_INTEL|CL_YVYU_INTEL|CL_VYUY_INTEL
    cl_context_properties:
      - CL_CONTEXT_MEMORY_INITIALIZE_KHR
      - CL_CONTEXT_TERMINATE_KHR
      - CL_CONTEXT_SHOW_DIAGNOSTICS_INTEL|CL_CONTEXT_OFFLINE_DEVICES_AMD
      - CL_PRINTF_*_ARM
    cl_command_queue_properties: [CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL]
    cl_queue_properties:
      - CL_QUEUE_PRIORITY_KHR|CL_QUEUE_THROTTLE_KHR
      - CL_QUEUE_JOB_SLOT_ARM|CL_QUEUE_KERNEL_BATCHING_ARM
    cl_device_partition_property: [CL_DEVICE_PARTITION_BY_NAMES_INTEL]
    cl_device_info: [CL_DRIVER_UUID_KHR]
    cl_mem_flags:
      - CL_MEM_EXT_HOST_PTR_QCOM
      - CL_MEM_USE_*_IMG|CL_MEM_USE_PERSISTENT_MEM_AMD
      - CL_MEM_PROTECTED_ALLOC_ARM
      - CL_MEM_NO_ACCESS_INTEL
      - CL_MEM_ACCESS_FLAGS_UNRESTRICTED_INTEL
    cl_mem_info: [CL_MEM_USES_SVM_POINTER_ARM]
    cl_mem_properties: [CL_MEM_ALLOC_FLAGS_IMG]
    cl_mem_properties_intel: [CL_MEM_CHANNEL_INTEL]
    cl_mem_migration_flags_ext: [CL_MIGRATE_MEM_OBJECT_HOST_EXT]
    cl_sampler_properties: [CL_SAMPLER_MIP_FILTER_MODE, CL_SAMPLER_LOD_MIN, CL_SAMPLER_LOD_MAX]
    cl_sampler_info: [CL_SAMPLER_PROPERTIES]
    cl_program_binary_type: [CL_PROGRAM_BINARY_TYPE_INTERMEDIATE]
    cl_kernel_work_group_info: [CL_KERNEL_SPILL_MEM_SIZE_INTEL]
    cl_kernel_sub_group_info: [CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL]
    cl_kernel_exec_info: [CL_KERNEL_EXEC_INFO_WORKGROUP_*_ARM]
    cl_kernel_exec_info_arm: [CL_KERNEL_EXEC_INFO_SVM_*_ARM]
    cl_svm_mem_flags_arm: [CL_MEM_SVM_*_ARM]
    cl_device_svm_capabilities_arm: [CL_DEVICE_SVM_*_GRAIN_*_ARM, CL_DEVICE_SVM_ATOMICS_ARM]
    cl_device_scheduling_controls_capabilities_arm:
      - CL_DEVICE_SCHEDULING_*BATCH*_ARM
      - CL_DEVICE_SCHEDULING_DEFERRED_FLUSH_ARM
      - CL_DEVICE_SCHEDULING_REGISTER_ALLOCATION_ARM
      - CL_DEVICE_SCHEDULING_WARP_THROTTLING_ARM
    cl_device_controlled_termination_capabilities_arm:
      - CL_DEVICE_CONTROLLED_TERMINATION_SUCCESS_ARM
      - CL_DEVICE_CONTROLLED_TERMINATION_FAILURE_ARM
      - CL_DEVICE_CONTROLLED_TERMINATION_QUERY_ARM
    cl_import_properties_arm: [CL_IMPORT_TYPE_*ARM, CL_IMPORT_DMA_*_ARM, CL_IMPORT_ANDROID_*_ARM]
    cl_image_pitch_info_qcom: [CL_IMAGE_*_ALIGNMENT_QCOM]
    cl_image_requirements_info_ext: [CL_IMAGE_REQUIREMENTS_*_EXT]
    cl_mipmap_filter_mode_img: [CL_MIPMAP_FILTER_*_IMG]
    cl_egl_image_properties_khr: [CL_EGL_YUV_PLANE_INTEL]
    cl_diagnostic_verbose_level_intel|cl_diagnostics_verbose_level:
      - CL_CONTEXT_DIAGNOSTICS_LEVEL_*_INTEL

  # Constants that are in no group, and the type that each is used as.
  types:
    size_t: [CL_IMPORT_MEMORY_WHOLE_ALLOCATION_ARM]
    cl_version: ["*_EXTENSION_VERSION"]
    cl_device_partition_property_ext: [CL_AFFINITY_DOMAIN_*_EXT]  # Values of a key, not keys.
    cl_device_partition_property: [CL_PARTITION_BY_NAMES_LIST_END_INTEL]
    cl_bitfield: [CL_MEM_ALLOC_*_IMG]  # Their typedef was dropped in 2023.
    cl_uint:
      - CL_VERSION_*_BITS*|CL_VERSION_*_MASK*
      - CL_COMMAND_TERMINATION_*_ARM   # Likewise.
      - CL_ME_*_INTEL|CL_AVC_ME_*_INTEL
      - CL_MEM_HOST_*_QCOM|CL_MEM_ION_HOST_PTR_QCOM|CL_MEM_ANDROID_NATIVE_BUFFER_HOST_PTR_QCOM

  # They have the type of the list that they end, but are not its keys.
  terminators: ["*_LIST_END|*_LIST_END_*"]

  # For an extension's constant that has a registered value and no comment that helps.
  unheaded:
    cl_platform_info: [CL_PLATFORM_*]
    cl_device_info: [CL_DEVICE_*]
    cl_program_info: [CL_PROGRAM_*]
    cl_command_type: [CL_COMMAND_*]

# A handle type that has a release function becomes a class without being listed here.
classes:
  Platform: {handle: cl_platform_id, summary: "An installed OpenCL driver."}
  Device: {handle: cl_device_id, summary: "A GPU, CPU or accelerator, or part of one."}
  Context: {handle: cl_context, summary: "Devices that share memory, programs and events."}
  CommandQueue: {handle: cl_command_queue, summary: "Runs commands on one device."}
  MemObject: {handle: cl_mem, summary: "A buffer, an image or a pipe."}
  Buffer: {base: MemObject, summary: "Bytes in device memory."}
  Image: {base: MemObject, summary: "Pixels in device memory, in one to three dimensions."}
  Pipe: {base: MemObject, summary: "A queue of packets between kernels."}
  Sampler: {handle: cl_sampler, summary: "Says how a kernel reads an image."}
  Program: {handle: cl_program, summary: "Device code: source, intermediate language or binaries."}
  Kernel: {handle: cl_kernel, summary: "A function that runs on a device."}
  Event: {handle: cl_event, summary: "The progress of one command."}
  HostMemory: {summary: "Aligned host memory, which is never freed while a device uses it."}
  SvmMemory: {summary: "Shared virtual memory, which is freed after the work that uses it."}
  Mapping: {summary: "Device memory that the host can touch until this is closed."}
  BufferPool: {summary: "Reuses the memory of closed buffers."}
  DeviceArray: {summary: "Elements of one type in device memory, with a shape and a queue."}
  CommandBufferKhr:
    handle: cl_command_buffer_khr
    summary: Commands that are recorded once and enqueued many times.
    # Drivers don't retain a recorded kernel's arguments.
    keeps_arguments: true
  MutableCommandKhr: {handle: cl_mutable_command_khr, summary: "A recorded launch that can be changed."}
  SemaphoreKhr: {handle: cl_semaphore_khr, summary: "Orders commands across queues and other APIs."}
  AcceleratorIntel: {handle: cl_accelerator_intel, summary: "Fixed-function hardware that a built-in kernel uses."}

# Members that each language writes by hand. A method that would take one goes by its C name.
reserved_names:
  "*": [close, closed, id, clone, equals, hash_code, to_string, get_class, finalize, new]
  Kernel: [launch, launch_async, set_argument, set_arguments, parameter_types, refuse_argument]
  Event: [profile, wait_within, future, to_future, describe_failure]
  HostMemory|Mapping: [view, segment, confined_segment, unmap, unmap_async]
  Buffer|CommandQueue|Image|Program: [array_from, as_array, create_array, dtype, full, kernels, zeros]
  CommandQueue: [array_factory, random, read_image_array, write_image_array]
  Context: [create_image_for_array, image_from_array]
  Program: [kernel]

# The versions at which an extension changed signatures and kept their names.
signature_breaks:
  cl_khr_command_buffer: [0.9.5]
  cl_khr_command_buffer_mutable_dispatch: [0.9.2]

# A member's name leaves out the words that it shares with its type's, or else a `prefix`.
enumerations:
  cl_svm_mem_flags: {same_as: cl_mem_flags}
  cl_svm_mem_flags_arm: {same_as: cl_mem_flags}
  cl_mem_migration_flags: {prefix: CL_MIGRATE_MEM_OBJECT_}
  cl_mem_migration_flags_ext: {prefix: CL_MIGRATE_MEM_OBJECT_}
  cl_device_device_enqueue_capabilities: {name: DeviceEnqueueCapabilities}
  cl_device_command_buffer_capabilities_khr: {prefix: CL_COMMAND_BUFFER_CAPABILITY_}
  cl_device_feature_capabilities_intel: {prefix: CL_DEVICE_FEATURE_FLAG_}
  cl_diagnostic_verbose_level_intel: {prefix: CL_CONTEXT_DIAGNOSTICS_LEVEL_}
  cl_unified_shared_memory_type_intel: {prefix: CL_MEM_TYPE_}

records:
  cl_name_version_khr: {same_as: cl_name_version}
  cl_device_integer_dot_product_acceleration_properties_khr: {name: DotProductAccelerationKhr}

# The type of each key's value. A list of cl_properties needs no entry, but then has no typed keys.
property_lists:
  cl_context_properties:
    keys:
      CL_CONTEXT_PLATFORM: cl_platform_id
      CL_CONTEXT_INTEROP_USER_SYNC: cl_bool
      CL_CONTEXT_MEMORY_INITIALIZE_KHR: cl_context_memory_initialize_khr|cl_bitfield
      CL_CONTEXT_TERMINATE_KHR: cl_bool
      CL_GL_CONTEXT_KHR: address
      CL_EGL_DISPLAY_KHR: address
      CL_GLX_DISPLAY_KHR: address
      CL_WGL_HDC_KHR: address
      CL_CGL_SHAREGROUP_KHR: address
      CL_PRINTF_CALLBACK_ARM: address
      CL_PRINTF_BUFFERSIZE_ARM: size_t
      CL_CONTEXT_SHOW_DIAGNOSTICS_INTEL: cl_diagnostic_verbose_level_intel|cl_uint
  cl_queue_properties:
    keys:
      CL_QUEUE_PROPERTIES: cl_command_queue_properties
      CL_QUEUE_SIZE: cl_uint
      CL_QUEUE_PRIORITY_KHR: cl_queue_priority_khr
      CL_QUEUE_THROTTLE_KHR: cl_queue_throttle_khr
      CL_QUEUE_JOB_SLOT_ARM: cl_uint
      CL_QUEUE_KERNEL_BATCHING_ARM: cl_bool
      CL_QUEUE_DEFERRED_FLUSH_ARM: cl_bool
      CL_QUEUE_COMPUTE_UNIT_LIMIT_ARM: cl_uint
      CL_QUEUE_FAMILY_INTEL: cl_uint
      CL_QUEUE_INDEX_INTEL: cl_uint
  cl_queue_properties_khr: {same_as: cl_queue_properties}
  cl_sampler_properties:
    keys:
      CL_SAMPLER_NORMALIZED_COORDS: cl_bool
      CL_SAMPLER_ADDRESSING_MODE: cl_addressing_mode
      CL_SAMPLER_FILTER_MODE: cl_filter_mode
      CL_SAMPLER_MIP_FILTER_MODE_KHR: cl_filter_mode
      CL_SAMPLER_LOD_MIN_KHR: cl_float
      CL_SAMPLER_LOD_MAX_KHR: cl_float
  cl_mem_properties:
    keys:
      CL_MEM_DEVICE_HANDLE_LIST_KHR: {list_of: cl_device_id, end: CL_MEM_DEVICE_HANDLE_LIST_END_KHR}
      CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR: address
      CL_EXTERNAL_MEMORY_HANDLE_DMA_BUF_KHR: address
      CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR: address
      CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KMT_KHR: address
      CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_NAME_KHR: address
      CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT: cl_bool
      CL_MEM_ALLOC_FLAGS_IMG: cl_ulong
      CL_MEM_LOCALLY_UNCACHED_RESOURCE_INTEL: cl_bool
      CL_MEM_DEVICE_ID_INTEL: cl_device_id
  cl_mem_properties_intel:
    keys:
      CL_MEM_ALLOC_FLAGS_INTEL: cl_mem_alloc_flags_intel
      CL_MEM_ALLOC_BUFFER_LOCATION_INTEL: cl_uint
      CL_MEM_CHANNEL_INTEL: cl_uint
  cl_pipe_properties: {}
  cl_device_partition_property:
    name: DevicePartition
    keys:
      CL_DEVICE_PARTITION_EQUALLY: cl_uint
      CL_DEVICE_PARTITION_BY_COUNTS: {list_of: cl_uint, end: CL_DEVICE_PARTITION_BY_COUNTS_LIST_END}
      CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN: cl_device_affinity_domain
      CL_DEVICE_PARTITION_BY_NAMES_INTEL: {list_of: cl_uint, end: CL_PARTITION_BY_NAMES_LIST_END_INTEL}
  cl_device_partition_property_ext:
    name: DevicePartitionExt
    keys:
      CL_DEVICE_PARTITION_EQUALLY_EXT: cl_uint
      CL_DEVICE_PARTITION_BY_COUNTS_EXT: {list_of: cl_uint, end: CL_PARTITION_BY_COUNTS_LIST_END_EXT}
      CL_DEVICE_PARTITION_BY_NAMES_EXT: {list_of: cl_uint, end: CL_PARTITION_BY_NAMES_LIST_END_EXT}
      CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN_EXT: cl_ulong
  cl_command_buffer_properties_khr:
    keys:
      CL_COMMAND_BUFFER_FLAGS_KHR: cl_command_buffer_flags_khr
      CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR: cl_mutable_dispatch_asserts_khr
  cl_command_properties_khr:
    keys:
      CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR: cl_mutable_dispatch_fields_khr
      CL_MUTABLE_DISPATCH_ASSERTS_KHR: cl_mutable_dispatch_asserts_khr
  cl_semaphore_properties_khr:
    keys:
      CL_SEMAPHORE_TYPE_KHR: cl_semaphore_type_khr
      CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: {list_of: cl_device_id, end: CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR}
      CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR:
        list_of: cl_external_semaphore_handle_type_khr
        end: CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR
      CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR: address
      CL_SEMAPHORE_HANDLE_SYNC_FD_KHR: address
      CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR: address
      CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KMT_KHR: address
      CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_NAME_KHR: address
      CL_SEMAPHORE_HANDLE_D3D12_FENCE_KHR: address
  cl_import_properties_arm:
    keys:
      CL_IMPORT_TYPE_ARM: intptr_t
      CL_IMPORT_TYPE_PROTECTED_ARM: cl_bool
      CL_IMPORT_DMA_BUF_DATA_CONSISTENCY_WITH_HOST_ARM: cl_bool
      CL_IMPORT_ANDROID_HARDWARE_BUFFER_PLANE_INDEX_ARM: cl_uint
      CL_IMPORT_ANDROID_HARDWARE_BUFFER_LAYER_INDEX_ARM: cl_uint
  cl_egl_image_properties_khr:
    keys:
      CL_EGL_YUV_PLANE_INTEL: cl_uint

# Conventions: a rule for every parameter of that name and type. A later one wins. `legacy` marks
# one that only older headers need.
parameters:
  - {match: "buffer|*_buffer", type: cl_mem, rule: {class: Buffer}}
  - {match: "image|*_image", type: cl_mem, rule: {class: Image}}
  - {match: pipe, type: cl_mem, rule: {class: Pipe}}
  - {match: "flags|alignment|offset|*_offset|*_pitch", rule: {optional: true}}
  - {match: "blocking|blocking_*", type: cl_bool, rule: {role: blocking}}
  - {match: event_wait_list, rule: {name: wait_for, optional: true}}
  - {match: pfn_notify, rule: {name: callback}}
  - {match: "*_timestamp", type: cl_ulong*, rule: {role: output}}
  - {match: "pattern", type: const void*, rule: {role: bytes, size: pattern_size}}
  - {match: fill_color, type: const void*, rule: {role: bytes, name: color, extent: color_size(image)}}
  - {match: il, type: const void*, rule: {role: bytes, size: length}}
  - {match: param_value, type: const void*, rule: {role: bytes, size: param_value_size, name: value}}
  - {match: input_value, type: const void*, rule: {role: array, element: size_t, size: input_value_size, name: input, optional: true}}
  - {match: svm_ptr, rule: {role: svm, extent: size, name: memory}}
  # With cl_khr_mipmap_image, the origin of an image has a fourth element.
  - {match: "origin|*_origin", type: const size_t*, rule: {role: fixed_array, length: 4, default: no_offset()}}
  - {match: region, type: const size_t*, rule: {role: fixed_array, length: 3, fill: 1}}
  - {match: buffer_offset, type: const size_t*, legacy: true, rule: {alias: buffer_origin, role: fixed_array, length: 4, default: no_offset()}}
  - {match: host_offset, type: const size_t*, legacy: true, rule: {alias: host_origin, role: fixed_array, length: 4, default: no_offset()}}
  - {match: global_work_size, type: const size_t*, rule: {role: array, count: work_dim, name: global_size}}
  - {match: global_work_offset, type: const size_t*, rule: {role: array, count: work_dim, name: offset}}
  - {match: local_work_size, type: const size_t*, rule: {role: array, count: work_dim, name: local_size, optional: true}}
  - {match: suggested_local_work_size, type: size_t*, rule: {role: output_array, count: work_dim}}
  - {match: "sync_point_wait_list", rule: {name: after, optional: true}}
  - {match: sync_point, type: cl_sync_point_khr*, rule: {role: output}}
  - {match: "sema_props|sampler_properties", rule: {name: properties}}
  - {match: sema_objects, rule: {name: semaphores}}
  - {match: sema_payload_list, rule: {role: array, count: num_sema_objects, name: payloads, optional: true}}
  - {match: "in_device", rule: {name: device}}
  - {match: command_queue, rule: {name: queue}}
  - {match: image_format, rule: {name: format}}
  - {match: image_desc, rule: {name: desc}}
  - {match: image_width, rule: {name: width}}
  - {match: image_height, rule: {name: height}}
  - {match: image_depth, rule: {name: depth}}
  - {match: image_row_pitch, rule: {name: row_pitch}}
  - {match: image_slice_pitch, rule: {name: slice_pitch}}
  - {match: miplevel, rule: {name: mip_level}}
  - {match: "arg_indx|arg_index", rule: {name: index}}

# Exceptions, and what a signature can't say. Every entry whose pattern matches applies. A function
# that was promoted to core also takes the entries of its KHR or EXT twin.
functions:
  # What commands do. A command may write to all memory that has no `access` rule.
  clFlush: {effect: flush}
  clFinish: {effect: finish}
  clEnqueueReadBufferRect: {parameters: {buffer: {access: read}}}
  clEnqueueReadImage: {parameters: {image: {access: read}}}
  clEnqueueCopyBuffer|clEnqueueCopyBufferRect|clEnqueueCopyBufferToImage:
    parameters: {src_buffer: {access: read}}
  clEnqueueCopyImage|clEnqueueCopyImageToBuffer|clEnqueueGenerateMipmapIMG:
    parameters: {src_image: {access: read}}
  clEnqueueSVMMemcpy|clEnqueueSVMMemcpyARM|clEnqueueMemcpyINTEL:
    parameters: {src_ptr: {access: read}}
  # Moving memory, or handing it to another API, leaves its contents as they are.
  clEnqueueMigrateMemINTEL|clEnqueueMemAdviseINTEL: {parameters: {ptr: {access: read}}}
  clEnqueueMigrateMemObjects|clEnqueueMigrateMemObjectEXT: &reads_objects
    parameters: {mem_objects: {access: read}}
  clEnqueueAcquireGLObjects|clEnqueueReleaseGLObjects: *reads_objects
  clEnqueueAcquireEGLObjectsKHR|clEnqueueReleaseEGLObjectsKHR: *reads_objects
  clEnqueueAcquireExternalMemObjectsKHR|clEnqueueReleaseExternalMemObjectsKHR: *reads_objects
  clEnqueueAcquireGrallocObjectsIMG|clEnqueueReleaseGrallocObjectsIMG: *reads_objects

  # Platforms, devices and contexts
  clGetPlatformIDs: {by_hand: clf_platform_all}
  clGetDeviceIDs: {by_hand: clf_platform_devices}
  clCreateSubDevices*:
    parameters: {properties: {name: partition, optional: false}}
  clGetDeviceAndHostTimer: {name: device_and_host_timer}
  clCreateContext:
    parameters: {pfn_notify: {optional: true}}
  clCreateContextFromType:
    on_platform: true
    parameters: {pfn_notify: {optional: true}, properties: {platform_key: CL_CONTEXT_PLATFORM}}
  clSetMemObjectDestructorAPPLE: {name: set_destructor_callback}
  clGetExtensionFunctionAddress*: {raw_only: "It gives a function pointer. The runtime resolves extension functions by itself."}
  clUnloadCompiler: {raw_only: "It names no platform. Platform.unload_compiler replaces it."}

  # Queues
  clCreateCommandQueue|clCreateCommandQueueWithProperties*:
    parameters: {device: {default: first_device(context)}}
  clCreateCommandQueue: {parameters: {properties: {optional: true}}}
  clCreate*WithProperties*: {parameters: {"properties|sampler_properties|sema_props": {optional: false}}}
  # Only the deprecated way to make a queue or a sampler works on every driver.
  clCreateCommandQueue|clCreateSampler: {deprecated: false}
  # PoCL has a null slot for the first, and exits the process in the second.
  clSetCommandQueueProperty:
    until: 1.0
    instead: a new queue with those properties
    parameters: {old_properties: {role: output}}
  clEnqueueWaitForEvents: {until: 1.1, instead: barrier, parameters: {event_list: {name: events}}}
  # Every command takes a wait list, so the short names go to the forms that do.
  clEnqueueMarkerWithWaitList:
    name: marker
  clEnqueueBarrierWithWaitList:
    name: barrier
  clEnqueueMarker: {name: legacy_marker}
  clEnqueueBarrier: {name: legacy_barrier}

  # Buffers
  clCreateBuffer*:
    returns: Buffer
    parameters: {host_ptr: {role: initial_memory, extent: size, name: host}}
  clCreateSubBuffer:
    returns: Buffer
    checks: ["region_within(buffer, buffer_create_info)"]
    parameters:
      buffer_create_type: {role: fixed, value: CL_BUFFER_CREATE_TYPE_REGION}
      buffer_create_info: {role: struct, element: cl_buffer_region, name: region}
  clCreatePipe: {returns: Pipe, parameters: {pipe_packet_size: {name: packet_size}, pipe_max_packets: {name: max_packets}}}
  clEnqueueReadBuffer: {by_hand: [clf_command_queue_read_buffer, clf_command_queue_read_buffer_async]}
  clEnqueueWriteBuffer: {by_hand: [clf_command_queue_write_buffer, clf_command_queue_write_buffer_async]}
  clEnqueueReadBufferRect|clEnqueueWriteBufferRect:
    checks: ["rect_within(buffer, buffer_origin, region, buffer_row_pitch, buffer_slice_pitch)"]
    parameters:
      ptr: {role: host_memory, name: host, extent: "rect_extent(host_origin, region, host_row_pitch, host_slice_pitch)"}
  clEnqueueFillBuffer|clCommandFillBufferKHR:
    checks: ["within(buffer, offset, size)", "pattern_fits(pattern_size, size)"]
    parameters: {size: {default: "rest_of(buffer, offset)"}}
  clEnqueueCopyBuffer|clCommandCopyBufferKHR:
    checks: ["within(src_buffer, src_offset, size)", "within(dst_buffer, dst_offset, size)"]
    parameters: {size: {default: "rest_of(src_buffer, src_offset)"}}
  clEnqueueCopyBufferRect|clCommandCopyBufferRectKHR:
    checks:
      - rect_within(src_buffer, src_origin, region, src_row_pitch, src_slice_pitch)
      - rect_within(dst_buffer, dst_origin, region, dst_row_pitch, dst_slice_pitch)
  clEnqueueMapBuffer: {by_hand: [clf_command_queue_map_buffer, clf_command_queue_map_buffer_async]}
  clEnqueueMapImage: {by_hand: [clf_command_queue_map_image, clf_command_queue_map_image_async]}
  clEnqueueUnmapMemObject|clEnqueueSVMUnmap|clEnqueueSVMUnmapARM: {by_hand: clf_mapping_unmap}

  # Images
  clCreateImage*: {returns: Image}
  clCreateImage|clCreateImageWithProperties:
    parameters: {host_ptr: {role: initial_memory, name: host, extent: "new_image_extent(image_format, image_desc)"}}
  clCreateImage2D:
    parameters:
      host_ptr: {role: initial_memory, name: host, extent: "new_image2d_extent(image_format, image_width, image_height, image_row_pitch)"}
  clCreateImage3D:
    parameters:
      host_ptr:
        role: initial_memory
        name: host
        extent: new_image3d_extent(image_format, image_width, image_height, image_depth, image_row_pitch, image_slice_pitch)
  clEnqueueReadImage|clEnqueueWriteImage:
    parameters:
      "*row_pitch": {alias: row_pitch}
      "*slice_pitch": {alias: slice_pitch}
      ptr: {role: host_memory, name: host, extent: "image_extent(image, region, row_pitch, slice_pitch)"}
  clEnqueueReadImage|clEnqueueWriteImage|clEnqueueFillImage|clCommandFillImageKHR:
    checks: ["image_within(image, origin, region)"]
    parameters: {region: {default: "rest_of_image(image, origin)"}}
  clEnqueueCopyImage*|clCommandCopyImage*KHR:
    checks: ["image_within(src_image, src_origin, region)"]
    parameters: {region: {default: "rest_of_image(src_image, src_origin)"}}
  clEnqueueCopyImage|clCommandCopyImageKHR:
    checks: ["image_within(dst_image, dst_origin, region)"]
  clEnqueueCopyImageToBuffer|clCommandCopyImageToBufferKHR:
    checks: ["pixels_within(dst_buffer, dst_offset, src_image, region)"]
  clEnqueueCopyBufferToImage|clCommandCopyBufferToImageKHR:
    checks: ["image_within(dst_image, dst_origin, region)", "pixels_within(src_buffer, src_offset, dst_image, region)"]
    parameters: {region: {default: "rest_of_image(dst_image, dst_origin)"}}

  # Programs, kernels and events
  clCreateProgramWithSource: {by_hand: [clf_context_create_program_with_source, clf_context_build]}
  clCreateProgramWithBinary: {by_hand: clf_context_create_program_with_binary}
  clCreateProgramWithIL*: {safety: "Drivers trust intermediate code: it must be well formed."}
  clCreateProgramWithBuiltInKernels: {parameters: {device_list: {name: devices}}}
  clBuildProgram: {by_hand: clf_program_build}
  clCompileProgram: {by_hand: clf_program_compile}
  clLinkProgram: {by_hand: clf_context_link_program}
  clSetProgramSpecializationConstant:
    parameters: {spec_value: {role: bytes, size: spec_size, name: value}}
  clGetProgramBuildInfo: {parameters: {device: {default: first_device(program)}}}
  clGetKernelWorkGroupInfo|clGetKernelSubGroupInfo: {parameters: {device: {default: first_device(kernel)}}}
  clCreateKernel: {parameters: {kernel_name: {name: name}}}
  clCreateKernelsInProgram: {name: create_kernels}
  clCloneKernel: {name: duplicate}
  clSetKernelArg|clSetKernelArgSVMPointer|clSetKernelArgSVMPointerARM|clSetKernelArgMemPointerINTEL:
    by_hand: [clf_kernel_launch, clf_kernel_set_arguments]
  clSetKernelExecInfo*:
    safety: Any addresses in the value must be valid when the kernel runs.
    parameters: {param_name: {name: name}}
  clSetKernelArgDevicePointerEXT:
    safety: The address must be valid when the kernel runs.
    parameters: {arg_value: {name: address}}
  clEnqueueNativeKernel: {raw_only: "The driver would call into the host language, on its own thread."}
  clCreateUserEvent: {by_hand: clf_context_create_user_event}
  clSetUserEventStatus: {by_hand: clf_event_set_status}
  clWaitForEvents: {by_hand: [clf_event_wait_all, clf_event_wait]}
  clSetEventCallback: {by_hand: clf_event_set_callback}

  # Shared virtual memory
  clSVMAlloc:
    allocates: {size: size, free: clSVMFree, set_argument: clSetKernelArgSVMPointer, map: clEnqueueSVMMap, unmap: clEnqueueSVMUnmap}
  clSVMAllocARM:
    allocates: {size: size, free: clSVMFreeARM, set_argument: clSetKernelArgSVMPointerARM, map: clEnqueueSVMMapARM, unmap: clEnqueueSVMUnmapARM}
  clHostMemAllocINTEL|clSharedMemAllocINTEL:
    allocates: {size: size, free: clMemFreeINTEL, set_argument: clSetKernelArgMemPointerINTEL, host_visible: true}
  clDeviceMemAllocINTEL:
    allocates: {size: size, free: clMemFreeINTEL, set_argument: clSetKernelArgMemPointerINTEL}
  clDeviceMemAllocINTEL|clSharedMemAllocINTEL: {parameters: {device: {default: first_device(context)}}}
  # Closing SVM memory frees it after the queued work, which is what each of these is for.
  clSVMFree|clSVMFreeARM|clEnqueueSVMFree|clEnqueueSVMFreeARM|clMemFreeINTEL|clMemBlockingFreeINTEL:
    by_hand: clf_object_close
  clEnqueueSVMMap|clEnqueueSVMMapARM: {by_hand: [clf_command_queue_svm_map, clf_command_queue_svm_map_async]}
  clEnqueueSVMMigrateMem: {by_hand: [clf_command_queue_svm_migrate_mem, clf_command_queue_svm_migrate_mem_async]}
  clEnqueueSVMMemFill|clEnqueueSVMMemFillARM|clCommandSVMMemFillKHR:
    checks: ["pattern_fits(pattern_size, size)"]
    parameters: {size: {default: size_of(svm_ptr)}}
  clEnqueueSVMMemcpy|clEnqueueSVMMemcpyARM:
    forms:
      svm_memcpy: &svm_to_svm
        dst_ptr: {role: svm, extent: size, name: destination}
        src_ptr: {role: svm, extent: size, name: source}
        size: {default: size_of(src_ptr)}
      svm_read: &svm_to_host
        dst_ptr: {role: host_memory, extent: size, name: host}
        src_ptr: {role: svm, extent: size, name: memory}
        size: {default: size_of(dst_ptr)}
      svm_write: &host_to_svm
        dst_ptr: {role: svm, extent: size, name: memory}
        src_ptr: {role: host_memory, extent: size, name: host}
        size: {default: size_of(src_ptr)}
  clEnqueueMemcpyINTEL:
    forms: {memcpy: *svm_to_svm, mem_read: *svm_to_host, mem_write: *host_to_svm}
  clCommandSVMMemcpyKHR: {parameters: *svm_to_svm}
  clEnqueueMemFillINTEL|clEnqueueMemsetINTEL:
    parameters: {dst_ptr: {role: svm, extent: size, name: memory}, size: {default: size_of(dst_ptr)}}
  clEnqueueMemAdviseINTEL|clEnqueueMigrateMemINTEL:
    parameters: {ptr: {role: svm, extent: size, name: memory}, size: {default: size_of(ptr)}}
  clGetMemAllocInfoINTEL: {parameters: {ptr: {role: svm, name: memory}}}

  # Command buffers
  clCommand*KHR:
    drop: Command
    parameters: {command_queue: {optional: true}, mutable_handle: {role: fixed}}
  clCommandNDRangeKernelKHR:
    forms:
      nd_range_kernel: {}
      mutable_nd_range_kernel: {mutable_handle: {role: output, name: command}}
  clCommandBarrierWithWaitListKHR: {name: barrier}
  clFinalizeCommandBufferKHR: {name: finish_recording}
  clEnqueueCommandBufferKHR:
    parameters: {queues: {role: array, count: num_queues, optional: true}}
  clRemapCommandBufferKHR:
    parameters: {"num_handles|handles|handles_ret": {role: fixed}}
  clUpdateMutableCommandsKHR:
    raw_only: Each of its structs has a type chosen at run time, and pointers to untyped arguments.

  # Other APIs
  clCreateFromGLBuffer: {returns: Buffer, parameters: {bufobj: {name: buffer}}}
  clCreateFromGLTexture*|clCreateFromGLRenderbuffer|clCreateFromEGLImageKHR: {returns: Image}
  clCreateFromEGLImageKHR: {parameters: {egldisplay: {name: display}, eglimage: {name: image}}}
  clCreateSemaphoreWithPropertiesKHR: {name: create_semaphore}
  clCreateEventFromGLsyncKHR: {name: create_event_from_gl_sync}
  clGetGLObjectInfo: {parameters: {"gl_object_type|gl_object_name": {role: output}}}
  clGetGLContextInfoKHR:
    on_platform: true
    parameters: {properties: {platform_key: CL_CONTEXT_PLATFORM, optional: false}}
  clReImportSemaphoreSyncFdKHR:
    name: reimport_sync_fd
    safety: The driver takes over the file descriptor.
    parameters: {reimport_props: {role: properties, name: properties}}
  clImportMemoryARM: {returns: Buffer, parameters: {memory: {role: address}}}

  # Vendors
  clEnqueueGenerateMipmapIMG:
    parameters: {"array_region|mip_region": {role: fixed_array, length: 2, optional: true}}
  clCancelCommandsIMG:
    parameters: {event_list: {role: array, count: num_events_in_list, name: events}}
  clCreateAcceleratorINTEL: {parameters: {descriptor: {role: bytes, size: descriptor_size}}}
  clEnqueueReadHostPipeINTEL|clEnqueueWriteHostPipeINTEL:
    parameters: {ptr: {role: host_memory, extent: size, name: host}, size: {default: size_of(ptr)}}
  clSetContentSizeBufferPoCL: {name: set_content_size_buffer}
  clIcd*: {raw_only: "Only an ICD loader calls it."}
  clGetICDLoaderInfoOCLICD: {raw_only: "It belongs to the ICD loader, and to no platform."}
  clLogMessagesTo*APPLE: {raw_only: "It is a ready-made C callback. A context takes a closure instead."}

# The result of each info query. A type is a typedef, a class or a struct, and:
#   T[]  T[3]   a list, or one of fixed length       T?     an object that may be absent
#   T{}         a property list                      bytes  also bytes[16]
#   text        a string; words, names and text_pointers are lists of strings, which the driver
#               separates by spaces, by semicolons, or gives as pointers
# An entry also types its core twin. A query with no entry can be read as bytes.
queries:
  cl_platform_info:
    CL_PLATFORM_PROFILE: text
    CL_PLATFORM_VERSION: text
    CL_PLATFORM_NAME: text
    CL_PLATFORM_VENDOR: text
    CL_PLATFORM_EXTENSIONS: words
    CL_PLATFORM_HOST_TIMER_RESOLUTION: cl_ulong
    CL_PLATFORM_NUMERIC_VERSION: cl_version
    CL_PLATFORM_EXTENSIONS_WITH_VERSION: cl_name_version[]
    CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR: cl_platform_command_buffer_capabilities_khr
    CL_PLATFORM_ICD_SUFFIX_KHR: text
    CL_PLATFORM_NUMERIC_VERSION_KHR: cl_version
    CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR: cl_name_version[]
    CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR: cl_external_memory_handle_type_khr[]
    CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR: cl_external_semaphore_handle_type_khr[]
    CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: cl_external_semaphore_handle_type_khr[]
    CL_PLATFORM_SEMAPHORE_TYPES_KHR: cl_semaphore_type_khr[]
  cl_device_info:
    CL_DEVICE_TYPE: cl_device_type
    CL_DEVICE_VENDOR_ID: cl_uint
    CL_DEVICE_MAX_COMPUTE_UNITS: cl_uint
    CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: cl_uint
    CL_DEVICE_MAX_WORK_GROUP_SIZE: size_t
    CL_DEVICE_MAX_WORK_ITEM_SIZES: size_t[]
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR: cl_uint
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT: cl_uint
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT: cl_uint
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG: cl_uint
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT: cl_uint
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE: cl_uint
    CL_DEVICE_MAX_CLOCK_FREQUENCY: cl_uint
    CL_DEVICE_ADDRESS_BITS: cl_uint
    CL_DEVICE_MAX_READ_IMAGE_ARGS: cl_uint
    CL_DEVICE_MAX_WRITE_IMAGE_ARGS: cl_uint
    CL_DEVICE_MAX_MEM_ALLOC_SIZE: cl_ulong
    CL_DEVICE_IMAGE2D_MAX_WIDTH: size_t
    CL_DEVICE_IMAGE2D_MAX_HEIGHT: size_t
    CL_DEVICE_IMAGE3D_MAX_WIDTH: size_t
    CL_DEVICE_IMAGE3D_MAX_HEIGHT: size_t
    CL_DEVICE_IMAGE3D_MAX_DEPTH: size_t
    CL_DEVICE_IMAGE_SUPPORT: cl_bool
    CL_DEVICE_MAX_PARAMETER_SIZE: size_t
    CL_DEVICE_MAX_SAMPLERS: cl_uint
    CL_DEVICE_MEM_BASE_ADDR_ALIGN: cl_uint
    CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: cl_uint
    CL_DEVICE_SINGLE_FP_CONFIG: cl_device_fp_config
    CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: cl_device_mem_cache_type
    CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: cl_uint
    CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: cl_ulong
    CL_DEVICE_GLOBAL_MEM_SIZE: cl_ulong
    CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: cl_ulong
    CL_DEVICE_MAX_CONSTANT_ARGS: cl_uint
    CL_DEVICE_LOCAL_MEM_TYPE: cl_device_local_mem_type
    CL_DEVICE_LOCAL_MEM_SIZE: cl_ulong
    CL_DEVICE_ERROR_CORRECTION_SUPPORT: cl_bool
    CL_DEVICE_PROFILING_TIMER_RESOLUTION: size_t
    CL_DEVICE_ENDIAN_LITTLE: cl_bool
    CL_DEVICE_AVAILABLE: cl_bool
    CL_DEVICE_COMPILER_AVAILABLE: cl_bool
    CL_DEVICE_EXECUTION_CAPABILITIES: cl_device_exec_capabilities
    CL_DEVICE_QUEUE_PROPERTIES: cl_command_queue_properties
    CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: cl_command_queue_properties
    CL_DEVICE_NAME: text
    CL_DEVICE_VENDOR: text
    CL_DRIVER_VERSION: text
    CL_DEVICE_PROFILE: text
    CL_DEVICE_VERSION: text
    CL_DEVICE_EXTENSIONS: words
    CL_DEVICE_PLATFORM: cl_platform_id
    CL_DEVICE_DOUBLE_FP_CONFIG: cl_device_fp_config
    CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF: cl_uint
    CL_DEVICE_HOST_UNIFIED_MEMORY: cl_bool
    CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: cl_uint
    CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: cl_uint
    CL_DEVICE_NATIVE_VECTOR_WIDTH_INT: cl_uint
    CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG: cl_uint
    CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: cl_uint
    CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: cl_uint
    CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: cl_uint
    CL_DEVICE_OPENCL_C_VERSION: text
    CL_DEVICE_LINKER_AVAILABLE: cl_bool
    CL_DEVICE_BUILT_IN_KERNELS: names
    CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: size_t
    CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: size_t
    CL_DEVICE_PARENT_DEVICE: cl_device_id?
    CL_DEVICE_PARTITION_MAX_SUB_DEVICES: cl_uint
    CL_DEVICE_PARTITION_PROPERTIES: cl_device_partition_property[]
    CL_DEVICE_PARTITION_AFFINITY_DOMAIN: cl_device_affinity_domain
    CL_DEVICE_PARTITION_TYPE: cl_device_partition_property{}
    CL_DEVICE_REFERENCE_COUNT: cl_uint
    CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: cl_bool
    CL_DEVICE_PRINTF_BUFFER_SIZE: size_t
    CL_DEVICE_IMAGE_PITCH_ALIGNMENT: cl_uint
    CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: cl_uint
    CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS: cl_uint
    CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE: size_t
    CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: cl_command_queue_properties
    CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: cl_uint
    CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: cl_uint
    CL_DEVICE_MAX_ON_DEVICE_QUEUES: cl_uint
    CL_DEVICE_MAX_ON_DEVICE_EVENTS: cl_uint
    CL_DEVICE_SVM_CAPABILITIES: cl_device_svm_capabilities
    CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE: size_t
    CL_DEVICE_MAX_PIPE_ARGS: cl_uint
    CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: cl_uint
    CL_DEVICE_PIPE_MAX_PACKET_SIZE: cl_uint
    CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT: cl_uint
    CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT: cl_uint
    CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: cl_uint
    CL_DEVICE_IL_VERSION: words
    CL_DEVICE_MAX_NUM_SUB_GROUPS: cl_uint
    CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: cl_bool
    CL_DEVICE_NUMERIC_VERSION: cl_version
    CL_DEVICE_EXTENSIONS_WITH_VERSION: cl_name_version[]
    CL_DEVICE_ILS_WITH_VERSION: cl_name_version[]
    CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: cl_name_version[]
    CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: cl_device_atomic_capabilities
    CL_DEVICE_ATOMIC_FENCE_CAPABILITIES: cl_device_atomic_capabilities
    CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: cl_bool
    CL_DEVICE_OPENCL_C_ALL_VERSIONS: cl_name_version[]
    CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: size_t
    CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT: cl_bool
    CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: cl_bool
    CL_DEVICE_OPENCL_C_FEATURES: cl_name_version[]
    CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES: cl_device_device_enqueue_capabilities
    CL_DEVICE_PIPE_SUPPORT: cl_bool
    CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: text
    CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR: cl_device_command_buffer_capabilities_khr
    CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR: cl_command_queue_properties
    CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR: cl_command_queue_properties
    CL_DEVICE_COMMAND_BUFFER_NUM_SYNC_DEVICES_KHR: cl_uint
    CL_DEVICE_COMMAND_BUFFER_SYNC_DEVICES_KHR: cl_device_id[]
    CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR: cl_mutable_dispatch_fields_khr
    CL_DEVICE_HALF_FP_CONFIG: cl_device_fp_config
    CL_DEVICE_IL_VERSION_KHR: words
    CL_DEVICE_IMAGE_PITCH_ALIGNMENT_KHR: cl_uint
    CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT_KHR: cl_uint
    CL_DEVICE_TERMINATE_CAPABILITY_KHR: cl_device_terminate_capability_khr|cl_bitfield
    CL_DEVICE_SPIR_VERSIONS: words
    CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV: cl_uint
    CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV: cl_uint
    CL_DEVICE_REGISTERS_PER_BLOCK_NV: cl_uint
    CL_DEVICE_WARP_SIZE_NV: cl_uint
    CL_DEVICE_GPU_OVERLAP_NV: cl_bool
    CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV: cl_bool
    CL_DEVICE_INTEGRATED_MEMORY_NV: cl_bool
    CL_DEVICE_PROFILING_TIMER_OFFSET_AMD: cl_ulong
    CL_DEVICE_TOPOLOGY_AMD: bytes[24]
    CL_DEVICE_BOARD_NAME_AMD: text
    CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: size_t[]
    CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD: cl_uint
    CL_DEVICE_SIMD_WIDTH_AMD: cl_uint
    CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD: cl_uint
    CL_DEVICE_WAVEFRONT_WIDTH_AMD: cl_uint
    CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD: cl_uint
    CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD: cl_uint
    CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD: cl_uint
    CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD: cl_uint
    CL_DEVICE_LOCAL_MEM_BANKS_AMD: cl_uint
    CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD: cl_bool
    CL_DEVICE_GFXIP_MAJOR_AMD: cl_uint
    CL_DEVICE_GFXIP_MINOR_AMD: cl_uint
    CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD: cl_uint
    CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD: size_t
    CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD: size_t
    CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD: size_t
    CL_DEVICE_PCIE_ID_AMD: cl_uint
    CL_DEVICE_PARENT_DEVICE_EXT: cl_device_id?
    CL_DEVICE_PARTITION_TYPES_EXT: cl_ulong[]
    CL_DEVICE_AFFINITY_DOMAINS_EXT: cl_ulong[]
    CL_DEVICE_REFERENCE_COUNT_EXT: cl_uint
    CL_DEVICE_PARTITION_STYLE_EXT: cl_device_partition_property_ext{}
    CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT: cl_version
    CL_DEVICE_EXT_MEM_PADDING_IN_BYTES_QCOM: size_t
    CL_DEVICE_PAGE_SIZE_QCOM: size_t
    CL_DEVICE_MEMORY_CAPABILITIES_IMG: cl_ulong
    CL_DEVICE_MAX_NAMED_BARRIER_COUNT_KHR: cl_uint
    CL_DEVICE_NUMERIC_VERSION_KHR: cl_version
    CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR: cl_version_khr
    CL_DEVICE_EXTENSIONS_WITH_VERSION_KHR: cl_name_version[]
    CL_DEVICE_ILS_WITH_VERSION_KHR: cl_name_version[]
    CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION_KHR: cl_name_version[]
    CL_DEVICE_UUID_KHR: bytes[16]
    CL_DRIVER_UUID_KHR: bytes[16]
    CL_DEVICE_LUID_VALID_KHR: cl_bool
    CL_DEVICE_LUID_KHR: bytes[8]
    CL_DEVICE_NODE_MASK_KHR: cl_uint
    CL_DEVICE_PCI_BUS_INFO_KHR: cl_device_pci_bus_info_khr
    CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR: cl_device_integer_dot_product_capabilities_khr
    CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR: cl_device_integer_dot_product_acceleration_properties_khr
    CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR: cl_device_integer_dot_product_acceleration_properties_khr
    CL_DEVICE_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR: cl_external_memory_handle_type_khr[]
    CL_DEVICE_EXTERNAL_MEMORY_IMPORT_ASSUME_LINEAR_IMAGES_HANDLE_TYPES_KHR: cl_external_memory_handle_type_khr[]
    CL_DEVICE_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR: cl_external_semaphore_handle_type_khr[]
    CL_DEVICE_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: cl_external_semaphore_handle_type_khr[]
    CL_DEVICE_SEMAPHORE_TYPES_KHR: cl_semaphore_type_khr[]
    CL_DEVICE_SVM_CAPABILITIES_ARM: cl_device_svm_capabilities_arm
    CL_DEVICE_COMPUTE_UNITS_BITFIELD_ARM: cl_ulong
    CL_DEVICE_JOB_SLOTS_ARM: cl_uint
    CL_DEVICE_SCHEDULING_CONTROLS_CAPABILITIES_ARM: cl_device_scheduling_controls_capabilities_arm
    CL_DEVICE_SUPPORTED_REGISTER_ALLOCATIONS_ARM: cl_int[]
    CL_DEVICE_MAX_WARP_COUNT_ARM: cl_uint
    CL_DEVICE_CONTROLLED_TERMINATION_CAPABILITIES_ARM: cl_device_controlled_termination_capabilities_arm
    CL_DEVICE_IP_VERSION_INTEL: cl_version
    CL_DEVICE_ID_INTEL: cl_uint
    CL_DEVICE_NUM_SLICES_INTEL: cl_uint
    CL_DEVICE_NUM_SUB_SLICES_PER_SLICE_INTEL: cl_uint
    CL_DEVICE_NUM_EUS_PER_SUB_SLICE_INTEL: cl_uint
    CL_DEVICE_NUM_THREADS_PER_EU_INTEL: cl_uint
    CL_DEVICE_FEATURE_CAPABILITIES_INTEL: cl_device_feature_capabilities_intel
    CL_DEVICE_ME_VERSION_INTEL: cl_uint
    CL_DEVICE_SIMULTANEOUS_INTEROPS_INTEL: cl_uint[]
    CL_DEVICE_NUM_SIMULTANEOUS_INTEROPS_INTEL: cl_uint
    CL_DEVICE_SUB_GROUP_SIZES_INTEL: size_t[]
    CL_DEVICE_PLANAR_YUV_MAX_WIDTH_INTEL: size_t
    CL_DEVICE_PLANAR_YUV_MAX_HEIGHT_INTEL: size_t
    CL_DEVICE_AVC_ME_VERSION_INTEL: cl_uint
    CL_DEVICE_AVC_ME_SUPPORTS_TEXTURE_SAMPLER_USE_INTEL: cl_bool
    CL_DEVICE_AVC_ME_SUPPORTS_PREEMPTION_INTEL: cl_bool
    CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL: cl_device_unified_shared_memory_capabilities_intel
    CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL: cl_device_unified_shared_memory_capabilities_intel
    CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: cl_device_unified_shared_memory_capabilities_intel
    CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL: cl_device_unified_shared_memory_capabilities_intel
    CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL: cl_device_unified_shared_memory_capabilities_intel
    CL_DEVICE_QUEUE_FAMILY_PROPERTIES_INTEL: cl_queue_family_properties_intel[]
    CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT: cl_device_fp_atomic_capabilities_ext
    CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT: cl_device_fp_atomic_capabilities_ext
    CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT: cl_device_fp_atomic_capabilities_ext
    CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR: cl_device_kernel_clock_capabilities_khr
    CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR: text_pointers
    CL_DEVICE_SPIRV_EXTENSIONS_KHR: text_pointers
    CL_DEVICE_SPIRV_CAPABILITIES_KHR: cl_uint[]
  cl_context_info:
    CL_CONTEXT_REFERENCE_COUNT: cl_uint
    CL_CONTEXT_DEVICES: cl_device_id[]
    CL_CONTEXT_PROPERTIES: cl_context_properties{}
    CL_CONTEXT_NUM_DEVICES: cl_uint
    CL_CONTEXT_PERF_HINT_QCOM: cl_perf_hint_qcom
  cl_command_queue_info:
    CL_QUEUE_CONTEXT: cl_context
    CL_QUEUE_DEVICE: cl_device_id
    CL_QUEUE_REFERENCE_COUNT: cl_uint
    CL_QUEUE_PROPERTIES: cl_command_queue_properties
    CL_QUEUE_SIZE: cl_uint
    CL_QUEUE_DEVICE_DEFAULT: cl_command_queue?
    CL_QUEUE_PROPERTIES_ARRAY: cl_queue_properties{}
    CL_QUEUE_FAMILY_INTEL: cl_uint
    CL_QUEUE_INDEX_INTEL: cl_uint
  cl_mem_info:
    CL_MEM_TYPE: cl_mem_object_type
    CL_MEM_FLAGS: cl_mem_flags
    CL_MEM_SIZE: size_t
    CL_MEM_HOST_PTR: address
    CL_MEM_MAP_COUNT: cl_uint
    CL_MEM_REFERENCE_COUNT: cl_uint
    CL_MEM_CONTEXT: cl_context
    CL_MEM_ASSOCIATED_MEMOBJECT: cl_mem?
    CL_MEM_OFFSET: size_t
    CL_MEM_USES_SVM_POINTER: cl_bool
    CL_MEM_PROPERTIES: cl_mem_properties{}
    CL_MEM_USES_SVM_POINTER_ARM: cl_bool
    CL_MEM_DEVICE_ADDRESS_EXT: cl_mem_device_address_ext[]
  cl_image_info:
    CL_IMAGE_FORMAT: cl_image_format
    CL_IMAGE_ELEMENT_SIZE: size_t
    CL_IMAGE_ROW_PITCH: size_t
    CL_IMAGE_SLICE_PITCH: size_t
    CL_IMAGE_WIDTH: size_t
    CL_IMAGE_HEIGHT: size_t
    CL_IMAGE_DEPTH: size_t
    CL_IMAGE_ARRAY_SIZE: size_t
    CL_IMAGE_BUFFER: Buffer?
    CL_IMAGE_NUM_MIP_LEVELS: cl_uint
    CL_IMAGE_NUM_SAMPLES: cl_uint
  cl_pipe_info:
    CL_PIPE_PACKET_SIZE: cl_uint
    CL_PIPE_MAX_PACKETS: cl_uint
    CL_PIPE_PROPERTIES: cl_pipe_properties{}
  cl_sampler_info:
    CL_SAMPLER_REFERENCE_COUNT: cl_uint
    CL_SAMPLER_CONTEXT: cl_context
    CL_SAMPLER_NORMALIZED_COORDS: cl_bool
    CL_SAMPLER_ADDRESSING_MODE: cl_addressing_mode
    CL_SAMPLER_FILTER_MODE: cl_filter_mode
    CL_SAMPLER_MIP_FILTER_MODE: cl_filter_mode
    CL_SAMPLER_LOD_MIN: cl_float
    CL_SAMPLER_LOD_MAX: cl_float
    CL_SAMPLER_PROPERTIES: cl_sampler_properties{}
  cl_program_info:
    CL_PROGRAM_REFERENCE_COUNT: cl_uint
    CL_PROGRAM_CONTEXT: cl_context
    CL_PROGRAM_NUM_DEVICES: cl_uint
    CL_PROGRAM_DEVICES: cl_device_id[]
    CL_PROGRAM_SOURCE: text
    CL_PROGRAM_BINARY_SIZES: size_t[]
    CL_PROGRAM_BINARIES: bytes
    CL_PROGRAM_NUM_KERNELS: size_t
    CL_PROGRAM_KERNEL_NAMES: names
    CL_PROGRAM_IL: bytes
    CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT: cl_bool
    CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: cl_bool
    CL_PROGRAM_IL_KHR: bytes
    CL_PROGRAM_NUM_HOST_PIPES_INTEL: size_t
    CL_PROGRAM_HOST_PIPE_NAMES_INTEL: names
  cl_program_build_info:
    CL_PROGRAM_BUILD_STATUS: cl_build_status
    CL_PROGRAM_BUILD_OPTIONS: text
    CL_PROGRAM_BUILD_LOG: text
    CL_PROGRAM_BINARY_TYPE: cl_program_binary_type
    CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: size_t
  cl_kernel_info:
    CL_KERNEL_FUNCTION_NAME: text
    CL_KERNEL_NUM_ARGS: cl_uint
    CL_KERNEL_REFERENCE_COUNT: cl_uint
    CL_KERNEL_CONTEXT: cl_context
    CL_KERNEL_PROGRAM: cl_program
    CL_KERNEL_ATTRIBUTES: text
    CL_KERNEL_MAX_WARP_COUNT_ARM: cl_uint
  cl_kernel_arg_info:
    CL_KERNEL_ARG_ADDRESS_QUALIFIER: cl_kernel_arg_address_qualifier
    CL_KERNEL_ARG_ACCESS_QUALIFIER: cl_kernel_arg_access_qualifier
    CL_KERNEL_ARG_TYPE_NAME: text
    CL_KERNEL_ARG_TYPE_QUALIFIER: cl_kernel_arg_type_qualifier
    CL_KERNEL_ARG_NAME: text
  cl_kernel_work_group_info:
    CL_KERNEL_WORK_GROUP_SIZE: size_t
    CL_KERNEL_COMPILE_WORK_GROUP_SIZE: size_t[3]
    CL_KERNEL_LOCAL_MEM_SIZE: cl_ulong
    CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: size_t
    CL_KERNEL_PRIVATE_MEM_SIZE: cl_ulong
    CL_KERNEL_GLOBAL_WORK_SIZE: size_t[3]
    CL_KERNEL_SPILL_MEM_SIZE_INTEL: cl_ulong
  cl_kernel_sub_group_info:
    CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: size_t
    CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: size_t
    CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: size_t[3]
    CL_KERNEL_MAX_NUM_SUB_GROUPS: size_t
    CL_KERNEL_COMPILE_NUM_SUB_GROUPS: size_t
    CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR: size_t
    CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR: size_t
    CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: size_t
  cl_event_info:
    CL_EVENT_COMMAND_QUEUE: cl_command_queue?
    CL_EVENT_COMMAND_TYPE: cl_command_type
    CL_EVENT_REFERENCE_COUNT: cl_uint
    CL_EVENT_COMMAND_EXECUTION_STATUS: execution_status
    CL_EVENT_CONTEXT: cl_context
    CL_EVENT_COMMAND_TERMINATION_REASON_ARM: cl_uint
  cl_profiling_info:
    CL_PROFILING_COMMAND_QUEUED: cl_ulong
    CL_PROFILING_COMMAND_SUBMIT: cl_ulong
    CL_PROFILING_COMMAND_START: cl_ulong
    CL_PROFILING_COMMAND_END: cl_ulong
    CL_PROFILING_COMMAND_COMPLETE: cl_ulong
  cl_accelerator_info_intel:
    CL_ACCELERATOR_DESCRIPTOR_INTEL: bytes
    CL_ACCELERATOR_REFERENCE_COUNT_INTEL: cl_uint
    CL_ACCELERATOR_CONTEXT_INTEL: cl_context
    CL_ACCELERATOR_TYPE_INTEL: cl_accelerator_type_intel
  cl_command_buffer_info_khr:
    CL_COMMAND_BUFFER_QUEUES_KHR: cl_command_queue[]
    CL_COMMAND_BUFFER_NUM_QUEUES_KHR: cl_uint
    CL_COMMAND_BUFFER_REFERENCE_COUNT_KHR: cl_uint
    CL_COMMAND_BUFFER_STATE_KHR: cl_command_buffer_state_khr
    CL_COMMAND_BUFFER_PROPERTIES_ARRAY_KHR: cl_command_buffer_properties_khr{}
    CL_COMMAND_BUFFER_CONTEXT_KHR: cl_context
  cl_gl_context_info:
    CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR: cl_device_id?
    CL_DEVICES_FOR_GL_CONTEXT_KHR: cl_device_id[]
  cl_gl_texture_info:
    CL_GL_TEXTURE_TARGET: cl_GLenum
    CL_GL_MIPMAP_LEVEL: cl_GLint
    CL_GL_NUM_SAMPLES: cl_GLint
  cl_image_pitch_info_qcom:
    CL_IMAGE_ROW_ALIGNMENT_QCOM: cl_uint
    CL_IMAGE_SLICE_ALIGNMENT_QCOM: cl_uint
  cl_image_requirements_info_ext:
    CL_IMAGE_REQUIREMENTS_BASE_ADDRESS_ALIGNMENT_EXT: size_t
    CL_IMAGE_REQUIREMENTS_ROW_PITCH_ALIGNMENT_EXT: size_t
    CL_IMAGE_REQUIREMENTS_SIZE_EXT: size_t
    CL_IMAGE_REQUIREMENTS_MAX_WIDTH_EXT: cl_uint
    CL_IMAGE_REQUIREMENTS_MAX_HEIGHT_EXT: cl_uint
    CL_IMAGE_REQUIREMENTS_MAX_DEPTH_EXT: cl_uint
    CL_IMAGE_REQUIREMENTS_MAX_ARRAY_SIZE_EXT: cl_uint
    CL_IMAGE_REQUIREMENTS_SLICE_PITCH_ALIGNMENT_EXT: size_t
  cl_mem_info_intel:
    CL_MEM_ALLOC_FLAGS_INTEL: cl_mem_alloc_flags_intel
    CL_MEM_ALLOC_TYPE_INTEL: cl_unified_shared_memory_type_intel
    CL_MEM_ALLOC_BASE_PTR_INTEL: address
    CL_MEM_ALLOC_SIZE_INTEL: size_t
    CL_MEM_ALLOC_DEVICE_INTEL: cl_device_id?
    CL_MEM_ALLOC_BUFFER_LOCATION_INTEL: cl_uint
  cl_mutable_command_info_khr:
    CL_MUTABLE_COMMAND_COMMAND_QUEUE_KHR: cl_command_queue?
    CL_MUTABLE_COMMAND_COMMAND_BUFFER_KHR: cl_command_buffer_khr
    CL_MUTABLE_COMMAND_COMMAND_TYPE_KHR: cl_command_type
    CL_MUTABLE_COMMAND_PROPERTIES_ARRAY_KHR: cl_command_properties_khr{}
    CL_MUTABLE_DISPATCH_KERNEL_KHR: cl_kernel?
    CL_MUTABLE_DISPATCH_DIMENSIONS_KHR: cl_uint
    CL_MUTABLE_DISPATCH_GLOBAL_WORK_OFFSET_KHR: size_t[]
    CL_MUTABLE_DISPATCH_GLOBAL_WORK_SIZE_KHR: size_t[]
    CL_MUTABLE_DISPATCH_LOCAL_WORK_SIZE_KHR: size_t[]
  cl_semaphore_info_khr:
    CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: cl_external_semaphore_handle_type_khr[]
    CL_SEMAPHORE_EXPORTABLE_KHR: cl_bool
    CL_SEMAPHORE_CONTEXT_KHR: cl_context
    CL_SEMAPHORE_REFERENCE_COUNT_KHR: cl_uint
    CL_SEMAPHORE_PROPERTIES_KHR: cl_semaphore_properties_khr{}
    CL_SEMAPHORE_PAYLOAD_KHR: cl_semaphore_payload_khr
    CL_SEMAPHORE_TYPE_KHR: cl_semaphore_type_khr
    CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: cl_device_id[]

# Rules for what is newer than the pinned headers. Each applies if the headers have its version,
# extension, function or constant.
when_present:
  "3.1":
    constants:
      groups:
        cl_device_integer_dot_product_capabilities:
          - CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT|CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED
    records:
      cl_device_integer_dot_product_acceleration_properties: {name: DotProductAcceleration}
    # The other new queries, and clGetKernelSuggestedLocalWorkSize, take the rules of their twins.
    queries:
      cl_device_info:
        CL_DEVICE_MAX_WORK_GROUP_SIZES: size_t[]
        CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES: cl_device_integer_dot_product_capabilities
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT: cl_device_integer_dot_product_acceleration_properties
        CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED: cl_device_integer_dot_product_acceleration_properties

  CL_PLATFORM_UNLOADABLE_KHR:
    queries: {cl_platform_info: {CL_PLATFORM_UNLOADABLE_KHR: cl_bool}}

  cl_khr_unified_svm:
    constants:
      groups: {cl_svm_capabilities_khr: [CL_SVM_TYPE_MACRO_*_KHR]}
    property_lists:
      cl_svm_alloc_properties_khr:
        keys:
          CL_SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR: cl_device_id
          CL_SVM_ALLOC_ACCESS_FLAGS_KHR: cl_svm_alloc_access_flags_khr
          CL_SVM_ALLOC_ALIGNMENT_KHR: size_t
    functions:
      # Its memory is core SVM: the core functions free it, copy it and pass it to kernels.
      clSVMAllocWithPropertiesKHR:
        allocates: {size: size, free: clSVMFree, set_argument: clSetKernelArgSVMPointer, map: clEnqueueSVMMap, unmap: clEnqueueSVMUnmap}
        parameters: {svm_type_index: {name: type_index}}
      # The extension defines no properties or flags for it, so it does what clSVMFree does.
      clSVMFreeWithPropertiesKHR: {by_hand: clf_object_close}
      clGetSVMPointerInfoKHR:
        parameters: {ptr: {role: svm, name: memory}, device: {optional: true}}
      clGetSVMSuggestedTypeIndexKHR:
        parameters:
          "desired_capabilities|size": {optional: true}
          suggested_svm_type_index: {role: output}
    queries:
      cl_platform_info:
        CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR: cl_svm_capabilities_khr[]
      cl_device_info:
        CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR: cl_svm_capabilities_khr[]
      cl_svm_pointer_info_khr:
        CL_SVM_INFO_TYPE_INDEX_KHR: cl_uint
        CL_SVM_INFO_CAPABILITIES_KHR: cl_svm_capabilities_khr
        CL_SVM_INFO_PROPERTIES_KHR: cl_svm_alloc_properties_khr{}
        CL_SVM_INFO_ACCESS_FLAGS_KHR: cl_svm_alloc_access_flags_khr
        CL_SVM_INFO_BASE_PTR_KHR: address
        CL_SVM_INFO_SIZE_KHR: size_t
        CL_SVM_INFO_ASSOCIATED_DEVICE_HANDLE_KHR: cl_device_id?
  # These two came with later revisions of cl_khr_unified_svm.
  CL_DEVICE_SVM_CONCURRENT_ACCESS_ATOM_SIZE_KHR:
    queries: {cl_device_info: {CL_DEVICE_SVM_CONCURRENT_ACCESS_ATOM_SIZE_KHR: size_t}}
  clEnqueueSVMMemcpyWithPropertiesKHR:
    functions:
      clEnqueueSVMMemcpyWithPropertiesKHR:
        raw_only: The extension defines no properties for it, so svm_memcpy does the same.

  CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_IMG:
    property_lists:
      cl_svm_alloc_properties_khr:
        keys:
          CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_IMG: address
          CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_VIRTUAL_ADDRESS_IMG: address

  # CL_CONTEXT_SAFETY_PROPERTIES_IMG is no typed key. In such a context every command needs an event,
  # and may end with a positive status, which the runtime would take for one that is still running.
  cl_img_safety_mechanisms:
    queries:
      cl_device_info:
        CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG: cl_device_svm_capabilities
        CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG: cl_device_device_enqueue_capabilities
        CL_DEVICE_SAFETY_MEM_SIZE_IMG: cl_ulong

  cl_intel_kernel_allocations_info:
    records:
      cl_kernel_allocation_info_intel: {addresses: [base]}
    queries:
      cl_kernel_work_group_info:
        CL_KERNEL_ALLOCATIONS_INFO_INTEL: cl_kernel_allocation_info_intel[]
