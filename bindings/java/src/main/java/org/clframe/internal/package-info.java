/** What the three layers share. It is not exported, and changes without notice. */
package org.clframe.internal;
