/**
 * The flat C ABI of libclframe, under its C names, and its frames. Ids, sizes and versions are
 * checked; pointers are not.
 */
package org.clframe.abi;
