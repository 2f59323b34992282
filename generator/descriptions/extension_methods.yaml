# The methods that call extensions' functions. Those that work like a core one are in methods.yaml.
descriptions:
  methods:
    # Command buffers
    clCreateCommandBufferKHR:
      summary: Starts to record commands, which can then be enqueued together many times.
      parameters:
        queues: The queues to record for. More than one needs cl_khr_command_buffer_multi_device.
        properties: Settings of the recording. By default there are none.
    clFinalizeCommandBufferKHR:
      summary: Ends the recording, so that it can be enqueued.
    clEnqueueCommandBufferKHR:
      summary: Runs the recorded commands.
      parameters:
        queues: >-
          A compatible queue for each one that the commands were recorded for. By default those
          queues themselves.
    clCommand*KHR:
      parameters:
        queue: Which of the recording's queues runs the command. By default its only one.
    clCommandBarrierWithWaitListKHR:
      summary: Records a barrier, which holds later commands back until earlier ones have ended.
      parameters:
        after: >-
          The commands to wait for, each given by the number that was returned when it was recorded.
          By default all earlier commands.
    CommandBufferKhr.copy_buffer:
      summary: >-
        Records a copy of a buffer, or of part of it, to another, and returns the command's number.
    CommandBufferKhr.copy_buffer_rect:
      summary: >-
        Records a copy of a 2D or 3D box from one buffer to another, and returns the command's
        number.
    CommandBufferKhr.copy_buffer_to_image:
      summary: Records a copy of pixels from a buffer to an image, and returns the command's number.
    CommandBufferKhr.copy_image:
      summary: >-
        Records a copy of an image, or of part of it, to another, and returns the command's number.
    CommandBufferKhr.copy_image_to_buffer:
      summary: Records a copy of pixels from an image to a buffer, and returns the command's number.
    CommandBufferKhr.fill_buffer:
      summary: Records the filling of a buffer with a pattern, and returns the command's number.
    CommandBufferKhr.fill_image:
      summary: Records the filling of an image with one color, and returns the command's number.
    CommandBufferKhr.nd_range_kernel:
      summary: >-
        Records a launch of a kernel with the arguments that it has now, and returns the command's
        number.
    CommandBufferKhr.svm_memcpy:
      summary: Records a copy within shared virtual memory, and returns the command's number.
    CommandBufferKhr.svm_mem_fill:
      summary: >-
        Records the filling of shared virtual memory with a pattern, and returns the command's
        number.
    CommandBufferKhr.mutable_nd_range_kernel:
      summary: >-
        Records a launch of a kernel, and returns a handle with which it can be changed later.
    clRemapCommandBufferKHR:
      summary: Makes a copy of the recording that runs on other queues.
      parameters:
        automatic: Whether the driver shares the commands out, and not the position of each queue.
        queues: The queues of the copy.

    # Semaphores and external memory
    clCreateSemaphoreWithPropertiesKHR:
      summary: Makes a semaphore, or imports one from another API.
      parameters:
        properties: The type of the semaphore, and any handle to import.
    clEnqueueWaitSemaphoresKHR:
      summary: Enqueues a command that ends once each of the semaphores has been signaled.
      parameters:
        semaphores: The semaphores to wait for.
        payloads: &payloads >-
          A value for each semaphore. By default there are none, which is right for binary
          semaphores.
    clEnqueueSignalSemaphoresKHR:
      summary: Enqueues a command that signals semaphores.
      parameters:
        semaphores: The semaphores to signal.
        payloads: *payloads
    clGetSemaphoreHandleForTypeKHR:
      summary: Exports the semaphore, and returns the bytes of a handle that another API can import.
      parameters:
        device: The device that the semaphore was made for.
        handle_type: The kind of handle, which must be one that the semaphore was made to export.
    clReImportSemaphoreSyncFdKHR:
      summary: Gives a semaphore that was imported from a sync file a new sync file to wait for.
      parameters:
        fd: The file descriptor of the sync file.
        properties: Reserved for later extensions. By default there are none.
    clEnqueueAcquireExternalMemObjectsKHR|clEnqueueAcquireGLObjects|clEnqueueAcquireEGLObjectsKHR|clEnqueueAcquireGrallocObjectsIMG:
      summary: >-
        Takes shared memory over from the API that made it, so that later commands may use it.
      parameters: &shared
        mem_objects: The buffers and images that are shared with the other API.
    clEnqueueReleaseExternalMemObjectsKHR|clEnqueueReleaseGLObjects|clEnqueueReleaseEGLObjectsKHR|clEnqueueReleaseGrallocObjectsIMG:
      summary: Hands shared memory back to the API that made it.
      parameters: *shared

    # OpenGL and EGL
    clGetGLContextInfoKHR:
      parameters:
        properties: The keys that name the OpenGL context and its display.
    clCreateFromGLBuffer:
      summary: Makes a buffer that shares the memory of an OpenGL buffer.
      parameters:
        buffer: The number by which OpenGL knows the buffer.
    clCreateFromGLTexture|clCreateFromGLTexture2D|clCreateFromGLTexture3D:
      summary: Makes an image that shares the memory of an OpenGL texture.
      parameters:
        target: The OpenGL texture target, such as GL_TEXTURE_2D.
        mip_level: The mip level to share, where 0 is the full size.
        texture: The number by which OpenGL knows the texture.
    clCreateFromGLRenderbuffer:
      summary: Makes a 2D image that shares the memory of an OpenGL renderbuffer.
      parameters:
        renderbuffer: The number by which OpenGL knows the renderbuffer.
    clGetGLObjectInfo:
      summary: Returns the type and the number of the OpenGL object whose memory this one shares.
    clCreateEventFromGLsyncKHR:
      summary: Makes an event that ends when an OpenGL fence is reached.
      parameters:
        sync: The GLsync of the fence.
    clGetSupportedGLTextureFormatsINTEL:
      summary: Lists the OpenGL internal formats of the textures that this context can share.
    clCreateFromEGLImageKHR:
      summary: Makes an image that shares the memory of an EGL image.
      parameters:
        display: The EGLDisplay that owns the image.
        image: The EGLImage to share.
        properties: Settings such as the plane to use. By default there are none.
    clCreateEventFromEGLSyncKHR:
      summary: Makes an event that ends when an EGL fence is reached.
      parameters:
        sync: The EGLSync of the fence.
        display: The EGLDisplay that owns the fence.

    # Other KHR and EXT extensions
    clTerminateContextKHR:
      summary: >-
        Stops all the context's work, after which its objects can only be closed. The context must
        have been made with the key that allows this.
    clGetKernelSubGroupInfoKHR:
      parameters:
        device: The device that would run the kernel.
    clGetImageRequirementsInfoEXT:
      parameters:
        properties: The properties that the image would be made with. By default there are none.
    clSetKernelArgDevicePointerEXT:
      summary: >-
        Sets a pointer argument to an address within a buffer that has a fixed device address.
      parameters:
        index: The position of the kernel's parameter, counted from 0.
        address: The address as the device sees it.

    # Intel
    clHostMemAllocINTEL:
      summary: Allocates unified shared memory that stays on the host, and that devices can reach.
    clDeviceMemAllocINTEL:
      summary: Allocates unified shared memory on a device, which the host reaches only by commands.
    clSharedMemAllocINTEL:
      summary: >-
        Allocates unified shared memory that moves between the host and a device as it is used.
    clHostMemAllocINTEL|clDeviceMemAllocINTEL|clSharedMemAllocINTEL:
      parameters:
        size: The size in bytes, which must not be 0.
        device: The device that the memory is for. By default the context's first device.
        properties: Hints on where and how to allocate. By default there are none.
        alignment: The alignment in bytes, which is a power of two. By default the driver chooses.
    clGetMemAllocInfoINTEL:
      parameters:
        memory: The unified shared memory to ask about.
    clEnqueueMemAdviseINTEL:
      summary: Gives the driver a hint on how unified shared memory will be used.
      parameters:
        memory: The memory that the hint is about.
        advice: The hint, as a number that the driver defines.
        size: How many bytes the hint is about. By default all of the memory.
    clEnqueueMigrateMemINTEL:
      summary: Moves unified shared memory to the queue's device, or to the host, ahead of its use.
      parameters:
        memory: The memory to move.
        size: How many bytes to move. By default all of the memory.
    clEnqueueMemsetINTEL:
      summary: Sets every byte of unified shared memory to one value.
      parameters:
        memory: The memory to fill.
        value: The value of each byte, from 0 to 255.
        size: How many bytes to fill. By default all of the memory.
    clCreateAcceleratorINTEL:
      summary: Makes an accelerator, which a built-in kernel takes as an argument.
      parameters:
        accelerator_type: The kind of hardware, such as motion estimation.
        descriptor: The bytes of the C struct that configures that kind.
    clEnqueueReadHostPipeINTEL:
      summary: Reads from a pipe that a program declares into host memory.
      parameters:
        host: The host memory to read into.
    clEnqueueWriteHostPipeINTEL:
      summary: Writes host memory to a pipe that a program declares.
      parameters:
        host: The host memory to write from.
    clEnqueueReadHostPipeINTEL|clEnqueueWriteHostPipeINTEL:
      parameters:
        program: The built program that declares the pipe.
        pipe_symbol: The name of the pipe's variable.
        size: How many bytes to transfer. By default the size of the host memory.

    # Other vendors
    clImportMemoryARM:
      summary: Makes a buffer over memory that was allocated outside OpenCL, without copying it.
      parameters:
        memory: The address of the memory, or of the handle that stands for it.
        size: The size in bytes.
        properties: The kind of memory. By default ordinary host memory.
    clEnqueueGenerateMipmapIMG:
      summary: Fills the mip levels of an image by scaling another image down.
      parameters:
        src_image: The image to scale down.
        dst_image: The image whose mip levels are written.
        mipmap_filter_mode: How pixels are combined into a smaller level.
        array_region: >-
          The layers of an image array to work on, as two numbers. By default all of them.
        mip_region: The mip levels to write, as two numbers. By default all of them.
    clCancelCommandsIMG:
      summary: Tells the driver that commands are no longer wanted. Some of them may still run.
      parameters:
        events: The events of the commands.
    clGetDeviceImageInfoQCOM:
      parameters:
        width: The width of the planned image, in pixels.
        height: The height of the planned image, in pixels.
    clSetPerfHintQCOM:
      summary: Tells the driver how far to favor speed over saving energy for this context.
      parameters:
        perf_hint: The level of performance that is wanted.
    clSetContentSizeBufferPoCL:
      summary: >-
        Names a buffer that says how much of this one is in use, so that the driver moves only that
        part between devices.
      parameters:
        content_size_buffer: A buffer that holds the number of bytes in use, as a 64-bit integer.
