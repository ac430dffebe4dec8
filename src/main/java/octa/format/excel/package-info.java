/**
 * Streams the first sheet of an Office Open XML workbook through ranged reads, with the JDK's inflater and XML parser.
 * POI and fastexcel-reader want a local file or the whole archive, and put no bound on the shared strings that they hold.
 */
@NullMarked
package octa.format.excel;

import org.jspecify.annotations.NullMarked;
