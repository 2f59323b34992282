/**
 * OpenCL as checked objects. Start from {@link org.clframe.Device#preferred} and {@link
 * org.clframe.Context}.
 *
 * <p>Every command has two forms. The plain one makes no event, and returns once the host memory
 * that it was given is free again. The one that ends in {@code Async} returns an {@link
 * org.clframe.Event} at once. Both end with the events to wait for.
 *
 * <p>Optional parameters are overloads. To skip one in the middle, give null, or 0 for a number.
 * Failures are {@link org.clframe.OpenCLException}.
 */
package org.clframe;
