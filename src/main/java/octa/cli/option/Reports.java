package octa.cli.option;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import octa.cli.terminal.Console;
import octa.error.OctaException;
import octa.report.Destination;
import octa.report.OutputFormat;
import octa.report.ReportFile;
import octa.report.Style;
import octa.storage.Storage;
import octa.storage.model.Location;
import org.jspecify.annotations.Nullable;

/** Everywhere that a run writes its result: the {@code --report} files, and stdout. */
public final class Reports implements AutoCloseable {
    /** Opens the reports that an action's options ask for. */
    @Singleton
    public static final class Opener {
        private final Console console;
        private final Storage storage;
        private final Provider<ObjectMapper> json;

        Opener(Console console, Storage storage, Provider<ObjectMapper> json) {
            this.console = console;
            this.storage = storage;
            this.json = json;
        }

        /** Fails before anything is read. {@code inputs} are the folders and files that the run uses; nulls are skipped. */
        public Reports open(ReportOptions options, Stream<? extends @Nullable String> inputs) {
            Reports reports = openForRows(options, inputs);
            if (reports.files.stream().anyMatch(file -> file.format() == OutputFormat.PARQUET)) {
                reports.close();
                throw new OctaException("--report: only --compare-data writes a .parquet file");
            }
            return reports;
        }

        /** The same for a comparison of data, whose rows can also be a Parquet table. */
        public Reports openForRows(ReportOptions options, Stream<? extends @Nullable String> inputs) {
            var reports = new Reports(stdout(options.format));
            List<Location> taken = new ArrayList<>();
            if (!options.files.isEmpty()) {
                inputs.forEach(
                        input -> Optional.ofNullable(input).map(storage::locate).ifPresent(taken::add));
            }
            try {
                for (String name : options.files) {
                    Location location = storage.locate(name);
                    reports.files.add(new ReportFile(location, taken));
                    taken.add(location);
                }
                return reports;
            } catch (RuntimeException e) {
                reports.close();
                throw e;
            }
        }

        public Destination stdout(FormatOption format) {
            return new Destination(format.forOutput(console.out()), console.out(), console.style(), json::get);
        }
    }

    private final Destination stdout;
    private final List<ReportFile> files = new ArrayList<>();

    private Reports(Destination stdout) {
        this.stdout = stdout;
    }

    public Destination stdout() {
        return stdout;
    }

    public List<Destination> files() {
        var plain = new Style(stdout.style().width(), false);
        return files.stream()
                .map(file -> new Destination(file.format(), file.out(), plain, stdout.json()))
                .toList();
    }

    /** Gives the files their names. Do this before finishing stdout, which a closed pipe may cut short. */
    public void commitFiles() {
        files.forEach(ReportFile::commit);
    }

    /** Writes a result that is already whole to every destination. */
    public void write(Consumer<Destination> writer) {
        files().forEach(writer);
        commitFiles();
        writer.accept(stdout);
    }

    @Override
    public void close() {
        files.forEach(ReportFile::close);
    }
}
