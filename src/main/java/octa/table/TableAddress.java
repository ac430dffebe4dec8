package octa.table;

import octa.table.log.VersionChoice;

/**
 * Where a table is.
 *
 * @param location the one to open. For a file of a table's log, it is the table's root.
 * @param given the location that the user named, in full
 */
public record TableAddress(String location, String given, VersionChoice choice) {}
