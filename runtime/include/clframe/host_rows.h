/*
 * Which bytes of its host memory a rectangle's or an image's transfer moves. Include
 * <clframe/clframe.h>.
 *
 * A language that has to copy host memory, as Java does for an array, can then copy only those rows
 * and pass them without gaps. Both functions fail where that could change what the transfer does.
 * The caller then passes all of the memory, and the transfer reports any error itself.
 */
#ifndef CLFRAME_HOST_ROWS_H
#define CLFRAME_HOST_ROWS_H

#include <clframe/objects.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Slices of rows in host memory. Offsets, sizes and pitches are in bytes. */
typedef struct clf_host_rows {
  /** The offset of the first row, and the offset just past the last. */
  uint64_t start;
  uint64_t end;
  uint64_t row_size;
  /** The number of rows in each slice. */
  uint64_t row_count;
  uint64_t row_pitch;
  uint64_t slice_count;
  uint64_t slice_pitch;
} clf_host_rows;

/** The rows for the host's origin, the region and the host's pitches of a rectangle's transfer. */
CLF_API int32_t clf_rectangle_host_rows(clf_frame* frame, const clf_size* origin,
                                        uint64_t origin_count, const clf_size* region,
                                        uint64_t region_count, clf_size row_pitch,
                                        clf_size slice_pitch, clf_host_rows* result);
/** The rows for the arguments of an image's read or write. */
CLF_API int32_t clf_image_host_rows(clf_frame* frame, clf_image image, const clf_size* origin,
                                    uint64_t origin_count, const clf_size* region,
                                    uint64_t region_count, clf_size row_pitch, clf_size slice_pitch,
                                    clf_host_rows* result);

#ifdef __cplusplus
}
#endif

#endif
