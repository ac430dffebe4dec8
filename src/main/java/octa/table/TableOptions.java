package octa.table;

import octa.storage.filter.Filter;

/**
 * Which files to take.
 *
 * @param filter applies to paths inside the given folder, and to a table's live files too
 * @param maxDepth how many levels of plain subfolders to enter; live files are found at any depth
 * @param plainFiles true to take a Delta or Iceberg table for a plain folder
 * @param jobs folders listed at once; 0 suits the storage
 */
public record TableOptions(Filter filter, int maxDepth, boolean plainFiles, int jobs) {}
