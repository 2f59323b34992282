# Parameters that mean the same wherever they appear. A key is a parameter's name, or its name and
# the name of its type. docs/regenerating.md explains the format of the files in this folder.
#
# These texts also reach functions from newer headers. So a name whose meaning varies, such as
# `size` or `offset`, is described with each method instead.
descriptions:
  parameters:
    wait_for: Events that must end before the command starts. By default there are none.
    after: >-
      Earlier commands of this recording that must end first, each given by the number that was
      returned when it was recorded. By default there are none.
    query: The value of the OpenCL constant that names the query.

    flags MemFlags: >-
      How kernels and the host may access the memory. By default both may read and write it.
    flags MapFlags: >-
      Whether the host will read the mapped memory, write it, or replace all of it. By default it
      may read and write.
    flags MemMigrationFlags: >-
      Whether to move the memory to the host, and whether its contents may be dropped. By default it
      moves to the queue's device with its contents.
    flags MemMigrationFlagsExt: >-
      Whether to move the memory to the host. By default it moves to the queue's device.
    format ImageFormat: The channels of a pixel, and the data type of each channel.
    desc ImageDesc: The type and the dimensions of the image.
    image_type MemObjectType: The type of image, such as 2D or 3D.
    properties ContextProperties: >-
      Settings such as the OpenGL context to share objects with. By default there are none.
    properties CommandPropertiesKhr: Settings of the recorded command. By default there are none.

    src_buffer Buffer: The buffer to copy from.
    dst_buffer Buffer: The buffer to copy to.
    src_image Image: The image to copy from.
    dst_image Image: The image to copy to.
    source SvmMemory: The memory to copy from. Pass a slice of it to start further in.
    destination SvmMemory: The memory to copy to. Pass a slice of it to start further in.
    src_offset: Where to start in the source buffer, in bytes. By default 0.
    dst_offset: Where to start in the destination buffer, in bytes. By default 0.
    pattern: >-
      The bytes to repeat. Their number must be a power of two up to 128, and must divide the size
      and the offset of the filled part.
    color: >-
      The red, green, blue and alpha values, as four floats, or as four 32-bit integers if the image
      holds integers that are not normalized. A depth image takes one float.

    global_size: The total number of work-items in each of one to three dimensions.
    local_size: >-
      The number of work-items in a work-group, in each dimension. By default it is chosen for you.
