package octa.cli;

import java.util.stream.Stream;
import octa.cli.option.CompareOptions;
import octa.cli.option.RowOptions;
import octa.compare.FolderComparer;
import octa.config.Settings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "--compare-folders",
        customSynopsis = "FOLDER FOLDER...",
        header = "Do these copies hold the same bytes?",
        description = "Report which files are the same, different or missing. A FOLDER is a path, or an s3://, az://, "
                + "gs://, sftp:// or davs:// location. A snapshot, a checksum list or an archive can stand for one.",
        footer = "octa --compare-folders ./exports s3://acme-data/exports --exclude '*.tmp'")
final class CompareAction extends Action {
    @Mixin
    CompareOptions options = new CompareOptions();

    @Mixin
    RowOptions shown = new RowOptions();

    private final FolderComparer comparer;
    private final Settings settings;
    private final ComparisonPrinter printer;

    CompareAction(FolderComparer comparer, Settings settings, ComparisonPrinter printer) {
        this.comparer = comparer;
        this.settings = settings;
        this.printer = printer;
    }

    @Override
    Exit run() {
        return printer.print(
                shown,
                Stream.concat(operands.stream(), options.inputs()),
                (rows, run, sink) -> comparer.compare(options.request(operands, rows, settings), ACCESS, run, sink));
    }
}
