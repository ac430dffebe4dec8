package octa.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A command to time, and the folder that it reads. A run counts only if it ends with {@code exit}. */
record Entrant(String name, Path data, List<String> command, Map<String, String> variables, Path input, int exit) {
    static Entrant of(String name, Path data, String... command) {
        return new Entrant(name, data, List.of(command), Map.of(), Path.of("/dev/null"), 0);
    }

    static Entrant octa(Path data, String... args) {
        return of(
                "octa",
                data,
                Stream.concat(Stream.of("./octa"), Stream.of(args)).toArray(String[]::new));
    }

    Entrant named(String other) {
        return new Entrant(other, data, command, variables, input, exit);
    }

    Entrant with(Map<String, String> other) {
        return new Entrant(name, data, command, other, input, exit);
    }

    Entrant reading(Path other) {
        return new Entrant(name, data, command, variables, other, exit);
    }

    Entrant exiting(int other) {
        return new Entrant(name, data, command, variables, input, other);
    }
}
