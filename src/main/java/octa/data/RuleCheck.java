package octa.data;

import java.util.List;
import java.util.Map;
import octa.data.model.Role;
import octa.data.rule.RuleBook;
import octa.data.rule.Rules;
import octa.error.OctaException;
import octa.run.Run;

/** Refuses rules that name a table or a column which is not there, before any row is read, so that a slip cannot pass. */
final class RuleCheck {
    private RuleCheck() {}

    static void run(RuleBook book, List<TableComparison> tables, Run run) {
        check(book.defaults(), tables, run);
        book.tables().forEach((path, rules) -> {
            List<TableComparison> own =
                    tables.stream().filter(table -> table.path().equals(path)).toList();
            if (own.isEmpty()) {
                throw new OctaException("the rules name the table '" + path + "', which neither side has"
                        + (tables.size() == 1 && tables.getFirst().path().isEmpty()
                                ? "; tables have paths only with --per (per)"
                                : ""));
            }
            Map<String, String> named = rules.namedColumns();
            named.keySet().removeAll(book.defaults().namedColumns().keySet());
            require(rules, named, own);
        });
    }

    private static void check(Rules rules, List<TableComparison> tables, Run run) {
        if (tables.isEmpty()) {
            return;
        }
        require(rules, rules.namedColumns(), tables);
        // A slip here can only make more columns count.
        rules.ignoreColumns().stream()
                .filter(column -> tables.stream().noneMatch(table -> table.mayHave(column)))
                .forEach(column -> run.warn("unknown-column", "no column '" + column + "' was found to ignore"));
    }

    private static void require(Rules rules, Map<String, String> named, List<TableComparison> tables) {
        named.forEach((column, option) -> {
            if (tables.stream().anyMatch(table -> table.mayHave(column))) {
                return;
            }
            TableComparison first = tables.getFirst();
            String newer = rules.renames().get(column);
            String problem = newer == null
                    ? option + " names the column '" + column + "', which no table has"
                    : "--rename (rename) " + column + "=" + newer + ": no table has '" + column + "' in OLD and '"
                            + newer + "' in NEW";
            throw new OctaException(problem
                    + (tables.size() > 1
                            ? ""
                            : "; OLD has " + first.columnsOf(Role.OLD)
                                    + (newer == null ? "" : ", and NEW has " + first.columnsOf(Role.NEW))));
        });
    }
}
