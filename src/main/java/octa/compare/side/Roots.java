package octa.compare.side;

import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import octa.error.OctaException;
import octa.manifest.ManifestFormat;
import octa.run.Run;
import octa.run.Workers;
import octa.storage.Folder;
import octa.storage.Storage;
import octa.storage.model.AccessPolicy;

/** Opens the locations of a comparison, and checks that they are different places. */
public final class Roots {
    private Roots() {}

    /** {@code resources} closes them. */
    public static List<Root> open(
            List<String> locations,
            Storage storage,
            List<ManifestFormat> formats,
            AccessPolicy access,
            Resources resources,
            Run run) {
        // Every location is admitted before any is touched.
        List<Storage.Admitted> admitted =
                locations.stream().map(text -> storage.admit(text, access)).toList();
        List<String> labels =
                Labels.of(admitted.stream().map(Storage.Admitted::location).toList());
        boolean remote =
                admitted.stream().anyMatch(location -> location.localPath().isEmpty());
        List<Root> roots = atOnce(admitted.size(), remote, run, i -> {
            var root = new Root(labels.get(i), admitted.get(i).open(run));
            if (admitted.get(i).localPath().filter(Files::isRegularFile).isPresent()) {
                root.openManifest(formats, run);
            }
            return resources.add(root, root::close);
        });
        checkDistinct(roots, run);
        return roots;
    }

    /** The first failure ends the wait, so a mistyped folder is reported while a large one is still being listed. */
    static <T> List<T> atOnce(int count, boolean remote, Run run, IntFunction<T> task) {
        try (var workers = new Workers(remote, count, run)) {
            List<Future<T>> started = IntStream.range(0, count)
                    .mapToObj(i -> workers.submit(0, () -> task.apply(i)))
                    .toList();
            return workers.awaitAll(started);
        }
    }

    private static void checkDistinct(List<Root> roots, Run run) {
        for (int i = 1; i < roots.size(); i++) {
            for (int j = 0; j < i; j++) {
                Folder first = roots.get(j).folder();
                Folder second = roots.get(i).folder();
                String both = first.location() + " and " + second.location();
                if (first.isSamePlaceAs(second)) {
                    throw new OctaException(both + " are the same place, and a folder cannot vouch for itself");
                }
                if (first.mayBeSamePlaceAs(second)) {
                    run.warn(
                            "may-be-same-place",
                            both
                                    + " may be one place under two names; they are compared only if their listings differ");
                }
            }
        }
    }
}
