# The methods that call core OpenCL functions. A key is a C function or "Class.method", and covers
# the `_async` form too. The runtime's own methods are described in runtime/include.
descriptions:
  methods:
    "*.from_native|*.adopt_native":
      parameters:
        handle: The OpenCL handle that the other library gave out.
        context: The context that the handle belongs to.

    # Platforms, devices and contexts
    clUnloadPlatformCompiler:
      summary: >-
        Tells the driver that it may free its compiler's memory. A later build loads the compiler
        again.
    clCreateSubDevices:
      summary: Splits the device into sub-devices, each with some of its compute units.
      parameters:
        partition: How to split the device. Set exactly one key.
    clGetDeviceAndHostTimer:
      summary: >-
        Reads the device's clock and the host's at nearly the same moment, in nanoseconds. Use the
        pair to convert an event's profiling times to host time.
    clGetHostTimer:
      summary: Reads the host clock that the driver pairs with the device's, in nanoseconds.
    clCreateContext:
      summary: Makes a context for devices of one platform.
      parameters:
        devices: The devices that will share memory objects, programs and events.
    clCreateContextFromType:
      summary: Makes a context for the platform's devices of one type.
      parameters:
        device_type: The types of device to include, such as GPU.
    clCreateContext|clCreateContextFromType:
      parameters:
        callback: >-
          Called with the text of each error that the driver reports for the context. By default the
          reports are dropped.
    clSetContextDestructorCallback|clSetMemObjectDestructorCallback|clSetMemObjectDestructorAPPLE:
      summary: Calls back once, when the driver has deleted the object.
      parameters:
        callback: Called after the object is closed and nothing uses it any more.
    clSetDefaultDeviceCommandQueue:
      summary: Chooses the queue that get_default_queue() returns to kernels on a device.
      parameters:
        device: A device of this context.
        queue: An on-device queue of that device.

    # Queues
    clCreateCommandQueue|clCreateCommandQueueWithProperties:
      summary: Makes a queue, for the context's first device unless one is given.
      parameters:
        device: The device that runs the commands. By default the context's first device.
    clCreateCommandQueue:
      parameters:
        properties: >-
          Whether commands may run out of order, and whether they are timed. By default they run in
          order and are not timed.
    clCreateCommandQueueWithProperties:
      parameters:
        properties: The queue's settings. An empty list gives an in-order queue without profiling.
    clSetCommandQueueProperty:
      summary: >-
        Turns properties of the queue on or off, and returns those that it had before. Only OpenCL
        1.0 drivers offer this.
      parameters:
        properties: The properties to change.
        enable: Whether to turn them on or off.
    clFlush:
      summary: Sends the queued commands to the device, without waiting for them to end.
    clFinish:
      summary: Waits for every queued command to end.
    clEnqueueMarkerWithWaitList:
      summary: >-
        Enqueues a command that does nothing, and that ends after its wait list. It does not hold
        later commands back.
      parameters: &all_earlier
        wait_for: The events to wait for. By default all earlier commands of the queue.
    clEnqueueBarrierWithWaitList:
      summary: Holds later commands back until the events of the wait list have ended.
      parameters: *all_earlier
    clEnqueueMarker:
      summary: Enqueues a command that does nothing, and that ends after all earlier commands.
    clEnqueueBarrier:
      summary: Holds later commands back until all earlier commands have ended.
    clEnqueueWaitForEvents:
      summary: >-
        Holds later commands back until some events have ended. Only drivers up to OpenCL 1.1 offer
        this, so prefer a barrier.
      parameters:
        events: The events to wait for.

    # Buffers and pipes
    clCreateBuffer|clCreateBufferWithProperties|clCreateBufferWithPropertiesINTEL:
      summary: Makes a buffer.
      parameters:
        size: The size in bytes, which must not be 0. The contents start undefined.
        host: The host memory that holds the buffer's first contents.
        properties: Settings that extensions define, such as external memory to import.
    Context.buffer_from_with_properties*|Context.buffer_using*:
      parameters:
        size: The size of the buffer in bytes. By default that of the host memory.
    clCreateSubBuffer:
      summary: Makes a buffer that is part of this one, and shares its memory.
      parameters:
        region: The start and the size of the part, in bytes.
        flags: >-
          How kernels and the host may access the part. By default as they may access the whole.
    clCreatePipe:
      summary: Makes a pipe, through which kernels pass packets to each other in order.
      parameters:
        packet_size: The size of one packet, in bytes.
        max_packets: How many packets the pipe can hold at once.
        flags: >-
          How the pipe may be accessed. By default kernels read and write it, and the host can't.
        properties: Reserved for extensions. By default there are none.
    clEnqueueReadBufferRect:
      summary: Reads a 2D or 3D box of a buffer into host memory.
      parameters:
        buffer: The buffer to read from.
        host: The host memory to read into.
    clEnqueueWriteBufferRect:
      summary: Writes a 2D or 3D box of host memory to a buffer.
      parameters:
        buffer: The buffer to write to.
        host: The host memory to write from.
    clEnqueueReadBufferRect|clEnqueueWriteBufferRect:
      parameters:
        region: &box >-
          The size of the box, as its width in bytes, its height in rows and its depth in slices. A
          number that is left out is 1.
        buffer_origin: >-
          Where the box starts in the buffer, as offsets in bytes, rows and slices. By default 0.
        host_origin: >-
          Where the box starts in the host memory, as offsets in bytes, rows and slices. By default
          0.
        buffer_row_pitch: >-
          The bytes from one row of the buffer to the next. By default the box's width.
        buffer_slice_pitch: >-
          The bytes from one slice of the buffer to the next. By default the row pitch times the
          box's height.
        host_row_pitch: >-
          The bytes from one row of the host memory to the next. By default the box's width.
        host_slice_pitch: >-
          The bytes from one slice of the host memory to the next. By default the row pitch times
          the box's height.
    clEnqueueCopyBufferRect|clCommandCopyBufferRectKHR:
      summary: Copies a 2D or 3D box from one buffer to another.
      parameters:
        region: *box
        src_origin: >-
          Where the box starts in the source, as offsets in bytes, rows and slices. By default 0.
        dst_origin: >-
          Where the box starts in the destination, as offsets in bytes, rows and slices. By default
          0.
        src_row_pitch: The bytes from one row of the source to the next. By default the box's width.
        src_slice_pitch: >-
          The bytes from one slice of the source to the next. By default the row pitch times the
          box's height.
        dst_row_pitch: >-
          The bytes from one row of the destination to the next. By default the box's width.
        dst_slice_pitch: >-
          The bytes from one slice of the destination to the next. By default the row pitch times
          the box's height.
    clEnqueueFillBuffer|clCommandFillBufferKHR:
      summary: Repeats a pattern over a buffer, or over part of it.
      parameters:
        buffer: The buffer to fill.
        offset: Where to start in the buffer, in bytes. By default 0.
        size: How many bytes to fill. By default all from the offset on.
    clEnqueueCopyBuffer|clCommandCopyBufferKHR:
      summary: Copies a buffer, or part of it, to another.
      parameters:
        size: How many bytes to copy. By default all of the source from its offset on.
    clEnqueueMigrateMemObjects|clEnqueueMigrateMemObjectEXT:
      summary: Moves buffers and images to the queue's device, or to the host, ahead of their use.
      parameters:
        mem_objects: The buffers and images to move.

    # Images and samplers
    clCreateImage|clCreateImageWithProperties|clCreateImage2D|clCreateImage3D:
      summary: Makes an image.
      parameters:
        host: The host memory that holds the image's first pixels, row by row.
        properties: Settings that extensions define, such as external memory to import.
        width: The width in pixels.
        height: The height in pixels.
        depth: The depth in pixels.
        row_pitch: >-
          The bytes from one row of the host memory to the next. By default the rows have no gaps.
          Without host memory it must be 0.
        slice_pitch: >-
          The bytes from one slice of the host memory to the next. By default the slices have no
          gaps. Without host memory it must be 0.
    clGetSupportedImageFormats:
      summary: Lists the formats that an image of one type can have in this context.
      parameters:
        flags: How kernels will access the image. By default they may read and write it.
    clEnqueueReadImage:
      summary: Reads an image, or part of it, into host memory.
      parameters:
        image: The image to read from.
        host: The host memory to read into.
    clEnqueueWriteImage:
      summary: Writes host memory to an image, or to part of it.
      parameters:
        image: The image to write to.
        host: The host memory to write from.
    clEnqueueFillImage|clCommandFillImageKHR:
      summary: Sets every pixel of an image, or of part of it, to one color.
      parameters:
        image: The image to fill.
    clEnqueueReadImage|clEnqueueWriteImage|clEnqueueFillImage|clCommandFillImageKHR:
      parameters:
        origin: >-
          The first pixel, as x, y and z. In an image array, the layer follows the last coordinate.
          By default 0.
        region: The width, height and depth in pixels. By default all from the origin on.
        row_pitch: >-
          The bytes from one row of the host memory to the next. By default the rows have no gaps.
        slice_pitch: >-
          The bytes from one slice or layer of the host memory to the next. By default they have no
          gaps.
    clEnqueueCopyImage|clCommandCopyImageKHR:
      summary: Copies an image, or part of it, to another image of the same format.
    clEnqueueCopyImageToBuffer|clCommandCopyImageToBufferKHR:
      summary: Copies an image, or part of it, to a buffer, where the rows have no gaps.
    clEnqueueCopyBufferToImage|clCommandCopyBufferToImageKHR:
      summary: Copies pixels from a buffer, where the rows have no gaps, to an image or part of it.
      parameters:
        dst_origin: &dst_pixel The first pixel of the destination, as x, y and z. By default 0.
        region: >-
          The width, height and depth in pixels. By default all of the image from its origin on.
    clEnqueueCopyImage|clEnqueueCopyImageToBuffer|clCommandCopyImageKHR|clCommandCopyImageToBufferKHR:
      parameters:
        src_origin: The first pixel of the source, as x, y and z. By default 0.
        dst_origin: *dst_pixel
        region: >-
          The width, height and depth in pixels. By default all of the source from its origin on.
    clCreateSampler|clCreateSamplerWithProperties:
      summary: Makes a sampler, which says how a kernel turns coordinates into an image's pixels.
      parameters:
        normalized_coords: Whether coordinates run from 0 to 1 across the image, and not in pixels.
        addressing_mode: What a read outside the image gives.
        filter_mode: Whether a read takes the nearest pixel, or blends the neighboring ones.
        properties: The sampler's settings. Each key that is not set has its default.

    # Programs and kernels
    clCreateProgramWithBuiltInKernels:
      summary: Makes a program from kernels that are built into its devices.
      parameters:
        devices: The devices of the program. Each must have all of the kernels.
        kernel_names: The names of the kernels, separated by semicolons.
    clCreateProgramWithIL:
      summary: Makes a program from intermediate code, without building it.
      parameters:
        il: A module in SPIR-V, or in another intermediate language that the devices list.
    clSetProgramReleaseCallback:
      summary: Calls back once, when the driver is about to delete the program.
      parameters:
        callback: Called after the destructors of the program's global variables have run.
    clSetProgramSpecializationConstant:
      summary: Sets a specialization constant of a SPIR-V program, for the builds that follow.
      parameters:
        spec_id: The constant's SpecId in the module.
        value: The bytes of the value, as many as its type has. A boolean takes one byte.
    clGetProgramBuildInfo:
      parameters:
        device: The device whose build is meant. By default the first device of the context.
    clCreateKernel:
      summary: Makes a kernel from one function of the program, which must have been built.
      parameters:
        name: The name of a function that the source declares as a kernel.
    clCreateKernelsInProgram:
      summary: Makes a kernel for each kernel function of the program, which must have been built.
    clCloneKernel:
      summary: >-
        Makes a second kernel, which starts with the same arguments and can change them alone.
    clSetKernelExecInfo|clSetKernelExecInfoARM:
      summary: >-
        Changes a setting of the kernel other than an argument, such as the shared virtual memory
        that it reaches through stored pointers.
      parameters:
        name: The setting to change.
        value: The bytes of the setting, laid out as in C.
    clGetKernelArgInfo:
      parameters:
        index: The position of the kernel's parameter, counted from 0.
    clGetKernelWorkGroupInfo|clGetKernelSubGroupInfo:
      parameters:
        device: The device that would run the kernel. By default the first device of the context.
        input: >-
          The work-group size in each dimension, or the number of sub-groups, if the query depends
          on one. By default it is empty.
    clEnqueueNDRangeKernel|clCommandNDRangeKernelKHR:
      summary: Runs a kernel over a range of work-items, with the arguments that it has now.
      parameters:
        kernel: &kernel The kernel to run. All of its arguments must have been set.
        offset: &first_id The global id of the first work-item, in each dimension. By default 0.
    clEnqueueTask:
      summary: Runs a kernel as a single work-item, with the arguments that it has now.
      parameters:
        kernel: *kernel
    clGetKernelSuggestedLocalWorkSizeKHR:
      summary: Returns the work-group size that the driver would choose for a launch on this queue.
      parameters:
        kernel: *kernel
        offset: *first_id

    # Shared virtual memory
    clSVMAlloc|clSVMAllocARM:
      summary: >-
        Allocates shared virtual memory, which has the same address on the host and in kernels.
      parameters:
        size: The size in bytes, which must not be 0.
        flags: >-
          How kernels may access the memory, and whether it is fine-grained. By default kernels read
          and write it, and the host must map it first.
        alignment: >-
          The alignment in bytes, which is a power of two. By default the size of the largest OpenCL
          data type.
    clEnqueueSVMMemcpy|clEnqueueSVMMemcpyARM|clEnqueueMemcpyINTEL|clCommandSVMMemcpyKHR:
      summary: Copies from one range of shared virtual memory to another, which must not overlap it.
      parameters:
        size: How many bytes to copy. By default the size of the source.
    CommandQueue.svm_read|CommandQueue.svm_read_arm|CommandQueue.mem_read_intel:
      summary: Reads shared virtual memory into host memory.
      parameters:
        memory: The memory to read from. Pass a slice of it to start further in.
        host: The host memory to read into.
        size: How many bytes to read. By default the size of the host memory.
    CommandQueue.svm_write|CommandQueue.svm_write_arm|CommandQueue.mem_write_intel:
      summary: Writes host memory to shared virtual memory.
      parameters:
        memory: The memory to write to. Pass a slice of it to start further in.
        host: The host memory to write from.
        size: How many bytes to write. By default the size of the host memory.
    clEnqueueSVMMemFill|clEnqueueSVMMemFillARM|clEnqueueMemFillINTEL|clCommandSVMMemFillKHR:
      summary: Repeats a pattern over shared virtual memory.
      parameters:
        memory: The memory to fill. Pass a slice of it to start further in.
        size: How many bytes to fill. By default all of the memory.
