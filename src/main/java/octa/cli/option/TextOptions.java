package octa.cli.option;

import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import octa.format.TextSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;

/** How text tables are read. */
public final class TextOptions {
    @Option(
            names = "--read-as",
            paramLabel = "EXT",
            description = "The format of files with no known extension, such as csv.")
    public @Nullable String readAs;

    @Option(
            names = "--delimiter",
            paramLabel = "C",
            description = "The delimiter of text tables; \\t is a tab. Default: detected.")
    @Nullable
    String delimiter;

    @Option(names = "--no-header", description = "Text tables have no header row.")
    boolean noHeader;

    @Option(
            names = "--null-value",
            parameterConsumer = AnyText.class,
            paramLabel = "TEXT",
            description = "A cell that stands for no value, such as NA. Repeatable.")
    List<String> nullValues = new ArrayList<>();

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The encoding of text files, such as windows-1250. Default: detected.")
    @Nullable
    String encoding;

    @Option(
            names = "--header-row",
            paramLabel = "N",
            description = "The line of the header, or its row in a sheet. Default: detected.")
    @Nullable
    Integer headerRow;

    @Option(
            names = "--footer-rows",
            paramLabel = "N",
            description = "How many rows at the end are not data. Default: detected.")
    @Nullable
    Integer footerRows;

    @Option(
            names = "--sheet",
            paramLabel = "NAME",
            description = "The sheet to read, by name or by number. Default: the first visible one.")
    @Nullable
    String sheet;

    @Option(names = "--quote", paramLabel = "C", description = "The quote character, or none. Default: detected.")
    @Nullable
    String quote;

    @Option(
            names = "--escape",
            paramLabel = "C",
            description = "The character that escapes a quote or delimiter, or none. Default: detected.")
    @Nullable
    String escape;

    @Option(
            names = "--comment",
            paramLabel = "C",
            description = "The character that starts a comment line, or none. Default: detected.")
    @Nullable
    String comment;

    /** Left to itself, picocli takes a value of "--" for the end of the options. */
    public static final class AnyText implements IParameterConsumer {
        @Override
        @SuppressWarnings("JdkObsolete") // The stack is picocli's.
        public void consumeParameters(Stack<String> args, ArgSpec option, CommandSpec command) {
            if (args.isEmpty() || command.optionsMap().containsKey(args.peek())) {
                throw new MissingParameterException(
                        command.commandLine(), option, "Missing required parameter for option '--null-value' (TEXT)");
            }
            List<String> values = new ArrayList<>(option.<List<String>>getValue());
            values.add(args.pop());
            option.setValue(values);
        }
    }

    public TextSettings text() {
        return TextSettings.of(delimiter, !noHeader, nullValues)
                .withEncoding(encoding)
                .withPlace(sheet, headerRow, footerRows)
                .withMarks(quote, escape, comment);
    }
}
