package octa.table.log;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import octa.schema.Column;

/**
 * Pairs the fields of one of a table's structs with those that a file stores.
 *
 * @param positions for each of the table's fields, its place among the stored ones, or {@link #ABSENT}
 * @param strangers stored fields which suggest that the file was not written for this table
 */
@SuppressWarnings("ArrayRecordComponent")
record FieldMatch(int[] positions, List<Column> strangers) {
    static final int ABSENT = -1;

    /** {@code partition} names the fields that the log gives values for. */
    static FieldMatch of(TableLayout layout, List<TableColumn> wanted, List<Column> stored, Set<String> partition) {
        Map<Integer, Integer> byId = new HashMap<>();
        Map<String, Integer> byName = new HashMap<>();
        Map<String, Integer> byLowerCase = new HashMap<>();
        for (int at = 0; at < stored.size(); at++) {
            Column field = stored.get(at);
            if (layout.byId() && field.hasId()) {
                byId.putIfAbsent(field.fieldId(), at);
            } else {
                byName.putIfAbsent(field.name(), at);
                // Delta's names ignore case, and Iceberg's do not.
                if (!layout.byId()) {
                    byLowerCase.putIfAbsent(lower(field.name()), at);
                }
            }
        }
        int[] positions = new int[wanted.size()];
        Arrays.fill(positions, ABSENT);
        var matched = new BitSet();
        boolean anyLacking = false;
        for (int i = 0; i < positions.length; i++) {
            TableColumn field = wanted.get(i);
            Integer at = byId.get(field.column().fieldId());
            for (String name : field.storedNames()) {
                at = at != null ? at : byName.getOrDefault(name, byLowerCase.get(lower(name)));
            }
            if (at != null) {
                positions[i] = at;
                matched.set(at);
            } else {
                anyLacking |= !partition.contains(field.column().name());
            }
        }
        // Readers ignore a field that the table does not have. It matters only if it may be a column under a wrong
        // name, which they would silently read as null.
        boolean suspect = anyLacking && (!layout.namesMapped() || matched.isEmpty());
        List<Column> strangers = new ArrayList<>();
        for (int at = matched.nextClearBit(0); suspect && at < stored.size(); at = matched.nextClearBit(at + 1)) {
            Column field = stored.get(at);
            boolean dropped = field.hasId() && (layout.byId() || layout.namesMapped());
            // Writers add fields of their own, such as _change_type.
            if (!dropped && !field.name().startsWith("_") && !partition.contains(field.name())) {
                strangers.add(field);
            }
        }
        return new FieldMatch(positions, strangers);
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
