package octa.format;

import java.io.IOException;

/** Takes the rows of one file, in the file's order and on one thread. */
public interface RowConsumer {
    /**
     * Takes one row.
     *
     * @param number counts from 1: the line on which the row starts in a text file, its row in a sheet, and otherwise
     *     its place among the file's rows
     * @param cells one for each of the schema's columns, in order; the reader may fill the array again after the call
     */
    void row(long number, Value[] cells) throws IOException;

    /**
     * Reports a line, sheet or table that the reader left out by a guess. One that an option names is not reported.
     *
     * @param what as in "line 1" or "the sheet 'Notes'"
     * @param remedy the option that settles it, as in "--header-row (header_row)"
     * @param content equal for two that hold the same, and only then: the line's text, or a digest of a sheet's cells
     */
    default void leftOut(String what, String remedy, String content) {}
}
