package octa.table.log;

import java.util.List;

/** One version of a table. The files come in any order. */
public record TableState(long version, TableLayout layout, List<LiveFile> files) {}
