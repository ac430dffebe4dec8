package octa.data.part;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.run.Run;
import octa.storage.model.CanonicalLocation;

/** Finds the files that both sides reach, through links or because one side lies inside the other. */
public final class SharedFiles {
    private SharedFiles() {}

    /** A few such files get a warning. If all are shared, the two sides are one place. */
    public static void check(List<Part> all, Omissions omissions, Run run) {
        List<FilePart> parts = FilePart.among(all);
        Both<List<FilePart>> sides = Both.each(
                side -> parts.stream().filter(part -> part.side() == side).toList());
        // Only two versions of a table are admitted in one place, and those are meant to share files.
        if (sides.older().isEmpty()
                || sides.newer().isEmpty()
                || sides.older()
                        .getFirst()
                        .folder()
                        .isSamePlaceAs(sides.newer().getFirst().folder())) {
            return;
        }
        if (sides.older()
                        .getFirst()
                        .folder()
                        .mayBeSamePlaceAs(sides.newer().getFirst().folder())
                && states(sides.older()).equals(states(sides.newer()))) {
            omissions.fail(
                    Role.NEW,
                    "",
                    "same-place",
                    "the two locations may be one place under two names, and list every file alike; if they are two, compare one with a --snapshot of the other");
            return;
        }
        Both<Boolean> single =
                sides.map(side -> side.size() == 1 && side.getFirst().folder().isFile());
        Set<CanonicalLocation> older =
                sides.older().stream().map(part -> place(part, single.older())).collect(Collectors.toSet());
        List<FilePart> shared = sides.newer().stream()
                .filter(part -> older.contains(place(part, single.newer())))
                .toList();
        if (shared.size() == sides.older().size()
                && shared.size() == sides.newer().size()) {
            omissions.fail(
                    Role.NEW,
                    shared.getFirst().name(),
                    "same-place",
                    "both sides lead to the same files, and a table cannot vouch for itself");
        } else if (!shared.isEmpty()) {
            run.warn(
                    "same-file",
                    shared.getFirst().name() + (shared.size() > 1 ? " and " + (shared.size() - 1) + " more are" : " is")
                            + " on both sides as one file, and not as a copy");
        }
    }

    private static Set<List<?>> states(List<FilePart> parts) {
        return parts.stream().map(part -> part.file().entry().state()).collect(Collectors.toSet());
    }

    private static CanonicalLocation place(FilePart part, boolean isLocation) {
        CanonicalLocation root = part.folder().place();
        return Objects.requireNonNullElse(part.file().entry().resolved(), isLocation ? root : root.child(part.name()));
    }
}
