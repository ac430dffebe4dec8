package octa.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import octa.config.Version;

/**
 * The part of a verdict's scope that every tool has. A payload's {@code scope} unwraps it beside that tool's own options.
 *
 * @param started when the check began, in ISO 8601 and UTC
 * @param endpoints the server that each side was read from, in the order of the sides
 * @param leftOut the files, and the folders that were not entered, that the filters or the depth left out
 * @param leftOutFolders the first few of those folders; only a comparison of folders names them
 */
@RegisterForReflection
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record Scope(
        String version,
        String started,
        String finished,

        @JsonSetter(nulls = Nulls.SET) List<String> endpoints,

        List<String> include,
        List<String> exclude,
        long leftOut,

        @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.SET)
        List<String> leftOutFolders) {
    public static final int FOLDERS_NAMED = 5;

    public static final String LOCAL = "local";

    /** A stored part may lack the endpoints and the folders. */
    public Scope {
        endpoints = Objects.requireNonNullElse(endpoints, List.of());
        leftOutFolders = Stream.ofNullable(leftOutFolders)
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .limit(FOLDERS_NAMED)
                .toList();
    }

    public Scope withLeftOutFolders(List<String> folders) {
        return new Scope(version, started, finished, endpoints, include, exclude, leftOut, folders);
    }

    /** The scope of a check that ends now. */
    public static Scope since(
            Instant started, List<String> endpoints, List<String> include, List<String> exclude, long leftOut) {
        return new Scope(
                Version.current(), text(started), text(Instant.now()), endpoints, include, exclude, leftOut, List.of());
    }

    private static String text(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
