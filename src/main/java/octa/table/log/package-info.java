/** What a table format implements, and how a data file is read as the table that its log describes. */
@NullMarked
package octa.table.log;

import org.jspecify.annotations.NullMarked;
