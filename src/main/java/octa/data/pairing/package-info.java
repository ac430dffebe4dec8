/** Sorts the rows that may differ, pairs them, counts what differs, and keeps examples. */
@NullMarked
package octa.data.pairing;

import org.jspecify.annotations.NullMarked;
