package octa.report;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import octa.error.OctaException;
import octa.storage.io.AtomicFile;
import octa.storage.io.LocalFailures;
import octa.storage.model.Location;
import octa.storage.model.RealPaths;

/** A file that {@code --report} names. It is whole or absent: nothing is at its path until {@link #commit}. */
public final class ReportFile implements AutoCloseable {
    private static final Map<String, OutputFormat> BY_EXTENSION = Map.of(
            "html", OutputFormat.HTML,
            "json", OutputFormat.JSON,
            "jsonl", OutputFormat.JSONL,
            "csv", OutputFormat.CSV,
            "tsv", OutputFormat.TSV,
            "xml", OutputFormat.JUNIT,
            "parquet", OutputFormat.PARQUET);

    private final Location location;
    private final OutputFormat format;
    private final AtomicFile file;
    private final Output out;

    /** Fails if the file cannot be written, or if writing it would change one of the run's {@code inputs}. */
    public ReportFile(Location location, List<Location> inputs) {
        this.location = location;
        this.format = formatOf(location);
        if (!location.isLocal()) {
            throw refused("a report must be a local file");
        }
        Path target = RealPaths.resolve(location.localPath());
        inputs.stream().filter(Location::isLocal).forEach(input -> checkApart(target, input));
        if (Files.exists(target) && !(Files.isRegularFile(target) && Files.isWritable(target))) {
            throw refused("cannot be written: it is not a plain file that you may change");
        }
        try {
            file = AtomicFile.at(target);
            out = new Output(file.open(), false);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    public OutputFormat format() {
        return format;
    }

    public Output out() {
        return out;
    }

    public void commit() {
        out.flush();
        try {
            file.commit();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private OutputFormat formatOf(Location named) {
        String path = named.path();
        OutputFormat known =
                BY_EXTENSION.get(path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT));
        if (known == null) {
            throw refused(
                    "its extension chooses the format, and must be html, json, jsonl, csv, tsv or xml, or for --compare-data parquet");
        }
        return known;
    }

    private void checkApart(Path target, Location input) {
        Path real = RealPaths.resolve(input.localPath());
        if (target.equals(real)) {
            throw refused("this run also uses that file; choose another name");
        }
        if (target.startsWith(real)) {
            throw refused("it lies inside " + input + ", which is being checked; write it somewhere else");
        }
    }

    private OctaException refused(String reason) {
        return new OctaException("--report " + location + ": " + reason);
    }

    private OctaException unwritable(IOException cause) {
        return new OctaException(
                "--report " + location + ": cannot be written: "
                        + LocalFailures.of(cause).reason(),
                cause);
    }
}
