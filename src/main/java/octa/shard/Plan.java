package octa.shard;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.quarkus.runtime.annotations.RegisterForReflection;
import java.util.List;
import octa.compare.model.CompareRequest;
import octa.compare.model.Continuation;
import octa.compare.model.RowSelection;
import octa.compare.model.Status;
import octa.run.Warning;
import octa.storage.filter.Filter;
import octa.storage.filter.PathList;
import octa.storage.filter.PathRange;
import octa.storage.listing.LinkMode;
import octa.storage.listing.ListOptions;
import org.jspecify.annotations.Nullable;

/**
 * A comparison, cut into shards. Paths are written as {@link Continuation}s.
 *
 * @param id tells this plan's parts from those of any other
 * @param files how many files there were to read when it was made, on all sides together
 * @param cuts the last path of each shard but the last; a shard starts after the cut before it
 * @param warnings those that only a look at the whole comparison can raise
 */
@RegisterForReflection(targets = {Plan.class, Warning.class, LinkMode.class})
@JsonPropertyOrder("octa_plan")
public record Plan(
        int octaPlan,
        String id,
        int shards,
        long files,
        long bytes,
        List<Target> folders,
        Options options,
        List<String> cuts,
        List<Warning> warnings) {
    static final int VERSION = 1;

    /** {@code resolved} is what the location really is, which every shard must find too. */
    public record Target(String location, String resolved) {}

    /** {@code paths} is null unless the comparison is limited to a list of files. */
    public record Options(
            List<String> include,
            List<String> exclude,
            boolean recursive,
            boolean oneWay,
            LinkMode links,
            boolean useChecksums,
            boolean noDownload,
            List<String> status,
            int limit,
            int jobs,
            @JsonSetter(nulls = Nulls.SET) @Nullable List<String> paths) {
        static Options of(CompareRequest request, List<String> status) {
            PathList files = request.files();
            return new Options(
                    request.filter().includePatterns(),
                    request.filter().excludePatterns(),
                    !request.has(CompareRequest.Option.NO_RECURSIVE),
                    request.has(CompareRequest.Option.ONE_WAY),
                    request.links(),
                    request.has(CompareRequest.Option.USE_CHECKSUMS),
                    request.has(CompareRequest.Option.NO_DOWNLOAD),
                    status,
                    request.rows().limit(),
                    request.jobs(),
                    files == null
                            ? null
                            : files.paths().stream().map(Continuation::of).toList());
        }
    }

    public List<String> locations() {
        return folders.stream().map(Target::location).toList();
    }

    PathRange range(int shard) {
        return new PathRange(
                shard == 0 ? null : Continuation.parse(cuts.get(shard - 1)),
                shard == shards - 1 ? null : Continuation.parse(cuts.get(shard)));
    }

    /** A {@code jobs} of 0 takes the plan's. */
    CompareRequest request(PathRange range, int jobs, @Nullable String journal) {
        List<String> paths = options.paths();
        return new CompareRequest(
                locations(),
                Filter.of(options.include(), options.exclude()),
                CompareRequest.options(
                        options.recursive(), options.oneWay(), options.useChecksums(), options.noDownload(), false),
                ListOptions.UNLIMITED,
                new RowSelection(Status.parse(options.status()), options.limit(), true),
                jobs > 0 ? jobs : options.jobs(),
                options.links(),
                paths == null
                        ? null
                        : PathList.ofPaths(
                                paths.stream().map(Continuation::parse).toList()),
                range,
                journal);
    }
}
