package org.clframe;

/** What a method takes in place of a {@link MemObject}: one of those, or a {@link DeviceArray}. */
public sealed interface MemObjectLike permits MemObject, BufferLike {}
