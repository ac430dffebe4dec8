/**
 * Scans a folder of data files, groups them into variants by their columns, and explains how the variants differ.
 * The rule: name the file, the column and the cause, and raise no false alarm.
 */
@NullMarked
package octa.drift;

import org.jspecify.annotations.NullMarked;
