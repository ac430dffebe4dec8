package octa.data.rule;

import java.util.Map;
import java.util.TreeMap;
import octa.error.OctaException;

/**
 * The rules of one request.
 *
 * @param defaults for every table
 * @param tables by path, for the tables that have rules of their own
 */
public record RuleBook(Rules defaults, Map<String, Rules> tables) {
    public RuleBook {
        if (tables.isEmpty()) {
            requireKey(defaults);
        }
        tables.values().forEach(RuleBook::requireKey);
    }

    /** The call's own statements come after the file's defaults, and a table's entry after both. */
    public static RuleBook of(RulesFile file, Statements call) {
        Statements defaults = file.defaults().then(call);
        Map<String, Rules> tables = new TreeMap<>();
        file.tables().forEach((path, own) -> tables.put(path, Rules.of(defaults.then(own))));
        return new RuleBook(Rules.of(defaults), tables);
    }

    public Rules of(String table) {
        return tables.getOrDefault(table, defaults);
    }

    private static void requireKey(Rules rules) {
        if (!rules.tolerances().isEmpty() && rules.key().isEmpty()) {
            throw new OctaException(
                    "--tolerance (tolerance) needs --key (key), which says which rows to compare with each other");
        }
    }
}
