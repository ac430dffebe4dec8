package octa.drift.explain;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import octa.drift.column.ColumnPairing;
import octa.drift.column.ColumnPairing.Pair;
import octa.drift.column.ColumnPairing.Placed;

/** Finds added columns that have the place and type of a missing one. They may be renames, but nothing proves it. */
final class Lookalikes {
    record Lookalike(Placed missing, Placed added) {}

    /** A place that stays the same when columns are added or dropped elsewhere. */
    private record Slot(int matchedBefore, int unmatchedSince) {}

    private Lookalikes() {}

    static List<Lookalike> in(ColumnPairing pairing) {
        if (pairing.added().isEmpty()) {
            return List.of();
        }
        Map<Integer, Placed> byPosition = new HashMap<>();
        Map<Slot, Placed> bySlot = new HashMap<>();
        List<Slot> addedSlots = slots(pairing.added());
        for (int i = 0; i < addedSlots.size(); i++) {
            Placed added = pairing.added().get(i);
            byPosition.put(added.position(), added);
            bySlot.put(addedSlots.get(i), added);
        }
        List<Placed> missing = pairing.pairs().stream()
                .filter(pair -> pair.found() == null)
                .map(Pair::expected)
                .toList();
        List<Slot> missingSlots = slots(missing);
        List<Lookalike> lookalikes = new ArrayList<>();
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < missing.size(); i++) {
            Placed column = missing.get(i);
            for (Placed added : Arrays.asList(bySlot.get(missingSlots.get(i)), byPosition.get(column.position()))) {
                if (added != null && added.type().equals(column.type()) && taken.add(added.position())) {
                    lookalikes.add(new Lookalike(column, added));
                    break;
                }
            }
        }
        return lookalikes;
    }

    private static List<Slot> slots(List<Placed> unmatched) {
        List<Slot> slots = new ArrayList<>();
        for (Placed column : unmatched) {
            int matchedBefore = column.position() - slots.size();
            boolean sameRun = !slots.isEmpty() && slots.getLast().matchedBefore() == matchedBefore;
            slots.add(new Slot(matchedBefore, sameRun ? slots.getLast().unmatchedSince() + 1 : 0));
        }
        return slots;
    }
}
