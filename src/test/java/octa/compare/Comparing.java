package octa.compare;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import octa.compare.model.CompareRequest;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.model.Row;
import octa.compare.model.RowSelection;
import octa.compare.model.RowSink;
import octa.content.ChunkSizes;
import octa.manifest.ManifestFormat;
import octa.manifest.Manifests;
import octa.run.Run;
import octa.run.Warning;
import octa.storage.Storage;
import octa.storage.TestStorage;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import octa.storage.model.AccessPolicy;
import octa.storage.model.EntryPath;
import octa.storage.spi.Backend;

/** Sets up a comparison and runs it in this process. Files are cut small, so that little ones cross every boundary. */
public final class Comparing {
    public static final ChunkSizes SMALL = new ChunkSizes(1024, 4096);

    public interface Change {
        void make() throws IOException;
    }

    public record Outcome(Comparison result, List<Row> rows, List<Warning> warnings) {
        /** "path status" for each row. */
        public List<String> statuses() {
            return rows.stream()
                    .map(row -> row.path() + " " + row.status().id())
                    .toList();
        }

        /** "label path code" for each error. */
        public List<String> errors() {
            return result.errors().stream()
                    .map(error -> error.folder() + " " + error.path() + " "
                            + error.code().id())
                    .toList();
        }

        public List<String> warningCodes() {
            return warnings.stream().map(Warning::code).toList();
        }

        public static List<String> hashes(Row row) {
            return row.copies().stream()
                    .map(copy -> copy instanceof Copy.Checked checked ? checked.hash() : null)
                    .toList();
        }
    }

    private final List<String> folders;
    private final Set<CompareRequest.Option> options = EnumSet.noneOf(CompareRequest.Option.class);
    private Storage storage = TestStorage.local();
    private AccessPolicy access = TestStorage.ANYWHERE;
    private Filter filter = Filter.NONE;
    private RowSelection selection = RowSelection.ALL;
    private int maxFiles = ListOptions.UNLIMITED;
    private Change afterListing = () -> {};
    private LinkMode links = LinkMode.FOLLOW;
    private PathList files;
    private PathRange range = PathRange.ALL;
    private String journal;
    private List<ManifestFormat> formats = Manifests.FORMATS;
    private Run run = new Run();
    private FolderComparer comparer;

    private Comparing(List<String> folders) {
        this.folders = folders;
    }

    public static Comparing of(Object... folders) {
        return new Comparing(Stream.of(folders).map(Object::toString).toList());
    }

    public Comparing with(CompareRequest.Option option) {
        options.add(option);
        return this;
    }

    public Comparing on(Backend backend) {
        return on(TestStorage.of(TestStorage.EMPTY, backend));
    }

    public Comparing on(Storage other) {
        storage = other;
        return this;
    }

    public Comparing by(FolderComparer injected) {
        comparer = injected;
        return this;
    }

    public Comparing within(Path... allowed) {
        access = AccessPolicy.Sandbox.allowing(
                Stream.of(allowed).map(Path::toString).toList(), TestStorage.EMPTY);
        return this;
    }

    public Comparing filtered(List<String> include, List<String> exclude) {
        filter = Filter.of(include, exclude);
        return this;
    }

    public Comparing showing(RowSelection rows) {
        selection = rows;
        return this;
    }

    public Comparing maxFiles(int most) {
        maxFiles = most;
        return this;
    }

    public Comparing knowing(ManifestFormat... known) {
        formats = List.of(known);
        return this;
    }

    public Comparing links(LinkMode mode) {
        links = mode;
        return this;
    }

    public Comparing only(String... paths) {
        files = PathList.of(List.of(paths));
        return this;
    }

    public Comparing between(EntryPath after, EntryPath through) {
        range = new PathRange(after, through);
        return this;
    }

    public Comparing journal(Path file) {
        journal = file.toString();
        return this;
    }

    public Comparing afterListing(Change change) {
        afterListing = change;
        return this;
    }

    public Comparing in(Run own) {
        run = own;
        return this;
    }

    public Outcome run() {
        List<Row> rows = new ArrayList<>();
        Comparison result = into(new RowSink() {
            @Override
            public void start(List<String> labels) {
                try {
                    afterListing.make();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void row(Row row) {
                rows.add(row);
            }
        });
        return new Outcome(result, rows, run.warnings());
    }

    public Comparison into(RowSink sink) {
        return (comparer != null ? comparer : new FolderComparer(storage, formats, SMALL))
                .compare(
                        new CompareRequest(
                                folders, filter, options, maxFiles, selection, 0, links, files, range, journal),
                        access,
                        run,
                        sink);
    }
}
