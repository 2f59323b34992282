# What the headers of OpenCL 3.1 have, and the pinned ones lack. A name that was promoted to core
# shares the text of its KHR twin.
descriptions:
  methods:
    clSVMAllocWithPropertiesKHR:
      summary: Allocates shared virtual memory of one of the platform's types.
      parameters:
        type_index: The type's position in the platform's list of SVM type capabilities.
        size: The size in bytes, which must not be 0.
        properties: >-
          The device, access flags and alignment. A type without DEVICE_UNASSOCIATED needs a device.
          By default there are none.
    clGetSVMSuggestedTypeIndexKHR:
      summary: >-
        Returns the index of an SVM type that has the required capabilities, or 0xFFFFFFFF if there
        is no such type.
      parameters:
        required_capabilities: What the type must be able to do.
        desired_capabilities: What else it should be able to do, if possible. By default nothing.
        properties: The properties that the memory will be allocated with. By default there are none.
        size: The size that will be allocated, in bytes. By default it plays no part.
    clGetSVMPointerInfoKHR:
      parameters:
        memory: The shared virtual memory to ask about.
        device: >-
          The device to ask about. By default the memory's own, or if it has none, all of the
          context's.

  queries:
    CL_DEVICE_MAX_WORK_GROUP_SIZES: The most work-items along each dimension of a work-group.
    CL_PLATFORM_UNLOADABLE_KHR: Whether the ICD loader may unload the platform's driver.
    CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR: >-
      The capabilities of each type of shared virtual memory. A position in this list is a type index.
    CL_DEVICE_SVM_TYPE_CAPABILITIES_KHR: >-
      What the device can do with each of the platform's SVM types, by type index. A type that the
      device lacks has no capabilities.
    CL_DEVICE_SVM_CONCURRENT_ACCESS_ATOM_SIZE_KHR: >-
      The size and alignment, in bytes, of the pieces of SVM that the host and the device can use
      independently at the same time, or 0 if they can't.
    CL_SVM_INFO_TYPE_INDEX_KHR: The index of the memory's SVM type.
    CL_SVM_INFO_CAPABILITIES_KHR: What the host and the device can do with the memory.
    CL_SVM_INFO_PROPERTIES_KHR: The properties that the memory was allocated with.
    CL_SVM_INFO_ACCESS_FLAGS_KHR: The kinds of access that were ruled out at allocation.
    CL_SVM_INFO_BASE_PTR_KHR: The address at which the whole allocation starts.
    CL_SVM_INFO_SIZE_KHR: The size of the whole allocation, in bytes.
    CL_SVM_INFO_ASSOCIATED_DEVICE_HANDLE_KHR: The device that the memory was allocated for, if any.
    CL_DEVICE_WORKGROUP_PROTECTION_SVM_CAPABILITIES_IMG: >-
      The kinds of shared virtual memory that remain in a context with work-group protection.
    CL_DEVICE_WORKGROUP_PROTECTION_DEVICE_ENQUEUE_CAPABILITIES_IMG: >-
      What queues on the device can do in a context with work-group protection.
    CL_DEVICE_SAFETY_MEM_SIZE_IMG: >-
      How many bytes a context with work-group protection has for memory objects, or 0 if the device
      has no such protection.
    CL_KERNEL_ALLOCATIONS_INFO_INTEL: >-
      The ranges of device memory that the kernel uses: its arguments, and the driver's own.

  fields:
    KernelAllocationInfoIntel.base: The address at which the range starts.
    KernelAllocationInfoIntel.size: The size of the range, in bytes.
    KernelAllocationInfoIntel.type: Where the memory lives. It is unknown for the driver's own.
    KernelAllocationInfoIntel.arg_index: The argument's position, or -1 for the driver's own memory.

  keys:
    CL_SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR: The device that the memory is for.
    CL_SVM_ALLOC_ACCESS_FLAGS_KHR: The kinds of access that the host and the device will never make.
    CL_SVM_ALLOC_ALIGNMENT_KHR: >-
      The alignment in bytes, which is a power of two. By default that of the largest OpenCL C type.
    CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_IMG: The file descriptor of a dma_buf to import.
    CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_VIRTUAL_ADDRESS_IMG: The address to put that dma_buf at.
