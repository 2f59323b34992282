/**
 * What the three layers share. It is not exported, and changes without notice.
 *
 * <p>No class here is part of a dependency cycle, which {@code scripts/steps/lint-java} checks. Of
 * the object layer, these classes use only {@code OpenCLException} and {@code ErrorCode}, and they
 * use nothing of the raw layer.
 */
package org.clframe.internal;
