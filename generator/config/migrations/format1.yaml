# These rules are laid under a file of format 1, which lacks them.

# The runtime's classes that came after that format.
classes:
  DeviceArray: {summary: "Elements of one type in device memory, with a shape and a queue."}

# Format 1 had no `access` and no `effect`. These rules cover the functions that existed then. Rules
# for newer functions belong in opencl.yaml only.
functions:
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
