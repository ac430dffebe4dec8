package octa.report.data;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import octa.data.cause.Subject;
import octa.data.model.DataResult;
import octa.data.model.RowDifferences;
import octa.data.model.TableVerdict;
import octa.report.document.Block;

/** What to run next. */
final class DataAdvice {
    private final DataResult result;

    /** The call's arguments, without the program's name. */
    private final List<String> arguments;

    DataAdvice(DataResult result, List<String> arguments) {
        this.result = result;
        this.arguments = arguments;
    }

    List<Block> of(TableVerdict table) {
        RowDifferences rows = table.rows();
        List<String> renames = table.columns().suggestedRenames();
        List<Block> advice = new ArrayList<>();
        if (!renames.isEmpty()) {
            boolean byCase = renames.stream()
                    .allMatch(pair -> pair.regionMatches(true, 0, pair, pair.length() / 2 + 1, pair.length() / 2));
            String options = byCase
                    ? "--ignore-case"
                    : renames.stream()
                            .map(pair -> Subject.option("--rename", pair))
                            .collect(Collectors.joining(" "));
            advice.add(step("Some columns seem to differ by name alone. To pair them", options));
        }
        if (rows.suggestedKey() != null
                && rows.onlyIn().older() > 0
                && rows.onlyIn().newer() > 0) {
            advice.add(step(
                    rows.suggestedKey() + " looks unique on both sides. To see which cells changed",
                    Subject.option("--key", rows.suggestedKey())));
        } else if (table.rules().key().isEmpty()
                && rows.onlyIn().older() > 0
                && rows.onlyIn().newer() > 0) {
            advice.add(new Block.Note("To see which cells changed, name the columns that identify a row with --key."));
        }
        return advice;
    }

    /** Among many tables, an option on the command line would apply to all of them. */
    private Block step(String why, String options) {
        if (!result.tables().isEmpty()) {
            return new Block.Note(why + ", add " + options + ", or state that for this table in a --rules file.");
        }
        return new Block.Command(
                why + ":",
                "octa " + arguments.stream().map(Subject::shellWord).collect(Collectors.joining(" ")) + " " + options);
    }
}
