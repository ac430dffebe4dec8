package octa.database;

import java.util.Set;

/**
 * One column, and how its values are asked for and read.
 *
 * @param select the expression that gives the bytes which {@code decoder} takes
 * @param symbols those of an enum; else empty
 */
public record DatabaseColumn(String name, String select, ColumnType type, Set<String> symbols, boolean notNull) {}
