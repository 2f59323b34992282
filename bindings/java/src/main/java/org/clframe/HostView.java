package org.clframe;

import java.lang.foreign.MemorySegment;

/** Host memory that is seen as a segment, such as {@link HostMemory} or a {@link Mapping}. */
public interface HostView {
  /** The bytes themselves, not a copy. */
  MemorySegment segment();
}
