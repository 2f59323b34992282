/**
 * The OpenCL headers one to one, under their C names. It calls the ICD loader directly, needs no
 * libclframe, and checks nothing. An unsigned C value has the same bits in its Java type.
 */
package org.clframe.raw;
