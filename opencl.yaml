# What the OpenCL headers don't say. docs/regenerating.md describes the first three sections, and
# docs/opencl-yaml.md the others. In a pattern, * is any run of characters and | is "or".
format: 1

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
    cl_device_unified_shared_memory_capabilities_intel: [cl_unified_shared_memory_capabilities_intel*]

  # Constants whose comment is wrong or missing in some release.
  groups:
    error_code: [CL_GRALLOC_RESOURCE_NOT_ACQUIRED_IMG, CL_INVALID_GRALLOC_OBJECT_IMG]
    cl_channel_order: [CL_NV21_IMG, CL_YV12_IMG, CL_NV12_INTEL, CL_*YU*V_INTEL|CL_UYVY_INTEL|CL_YVYU_INTEL|CL_VYUY_INTEL]
    cl_context_properties:
      - CL_CONTEXT_MEMORY_INITIALIZE_KHR
      - CL_CONTEXT_TERMINATE_KHR
      - CL_CONTEXT_SHOW_DIAGNOSTICS_INTEL|CL_CONTEXT_OFFLINE_DEVICES_AMD
      - CL_PRINTF_*_ARM
    cl_command_queue_properties: [CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL]
    cl_queue_properties: [CL_QUEUE_PRIORITY_KHR, CL_QUEUE_THROTTLE_KHR, CL_QUEUE_JOB_SLOT_ARM, CL_QUEUE_KERNEL_BATCHING_ARM]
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
    cl_program_binary_type: [CL_PROGRAM_BINARY_TYPE_INTERMEDIATE]
    cl_kernel_work_group_info: [CL_KERNEL_SPILL_MEM_SIZE_INTEL]
    cl_kernel_sub_group_info: [CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL]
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
    cl_import_properties_arm: [CL_IMPORT_TYPE_*ARM, CL_IMPORT_DMA_BUF_*_ARM, CL_IMPORT_ANDROID_*_ARM]
    cl_image_pitch_info_qcom: [CL_IMAGE_*_ALIGNMENT_QCOM]
    cl_image_requirements_info_ext: [CL_IMAGE_REQUIREMENTS_*_EXT]
    cl_mipmap_filter_mode_img: [CL_MIPMAP_FILTER_*_IMG]
    cl_egl_image_properties_khr: [CL_EGL_YUV_PLANE_INTEL]
    cl_diagnostic_verbose_level_intel|cl_diagnostics_verbose_level: [CL_CONTEXT_DIAGNOSTICS_LEVEL_*_INTEL]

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
