package octa.report;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import octa.error.Printable;
import octa.storage.connection.Connection;
import octa.storage.connection.ConnectionSpec;

/** The saved connections, in any format that has rows. */
public final class ConnectionList {
    public static final List<OutputFormat> FORMATS =
            List.of(OutputFormat.TABLE, OutputFormat.TSV, OutputFormat.CSV, OutputFormat.JSON, OutputFormat.JSONL);

    private static final List<String> COLUMNS = List.of("name", "kind", "secret_env", "settings");

    /** As {@code connections.json} has them. */
    @RegisterForReflection
    record Payload(List<SequencedMap<String, String>> connections) {}

    private ConnectionList() {}

    public static void print(List<Connection> connections, Destination to) {
        OutputFormat format = to.format();
        Output out = to.out();
        switch (format) {
            case TABLE -> table(connections, to.style(), out);
            case JSON ->
                to.writeJson(new Payload(
                        connections.stream().map(ConnectionSpec::fields).toList()));
            case TSV, CSV, JSONL -> {
                RowWriter writer = RowWriter.start(format, COLUMNS, out);
                connections.forEach(connection -> writer.row(row(connection).stream()
                        .map(text -> text.isEmpty() ? Cell.NULL : Cell.of(text))
                        .toList()));
            }
            default -> throw new IllegalArgumentException("not one of FORMATS: " + format);
        }
    }

    private static List<String> row(Connection connection) {
        return List.of(
                connection.name(),
                connection.kind(),
                connection.get(Connection.Key.SECRET_ENV).orElse(""),
                ConnectionSpec.settings(connection));
    }

    private static void table(List<Connection> connections, Style style, Output out) {
        if (connections.isEmpty()) {
            out.line("No connection is saved. Add one with --add-connection.");
            return;
        }
        List<List<String>> rows = Stream.concat(
                        Stream.of(COLUMNS), connections.stream().map(ConnectionList::row))
                .toList();
        int last = COLUMNS.size() - 1;
        int[] widths = IntStream.range(0, last)
                .map(column -> rows.stream()
                        .mapToInt(row -> Style.columnsOf(row.get(column)))
                        .max()
                        .orElseThrow())
                .toArray();
        for (int i = 0; i < rows.size(); i++) {
            var line = new StringBuilder();
            for (int column = 0; column < last; column++) {
                line.append(Style.pad(rows.get(i).get(column), widths[column] + 2));
            }
            String text = Printable.of(line + rows.get(i).get(last));
            out.line(i == 0 ? style.paint(Style.Tone.STRONG, text) : text);
        }
    }
}
