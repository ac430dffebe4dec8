package octa.data.part;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.HashValue128;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import octa.data.cell.SeededHash;
import octa.data.model.Both;
import octa.data.model.Role;
import octa.data.model.SkippedPart;
import octa.database.TableFailure;
import octa.error.OctaException;
import octa.format.FormatException;
import octa.run.Run;
import octa.storage.filter.Filter;
import octa.storage.model.StorageException;

/** Everything that one comparison did not read, and whether that matters. Many threads add to it. */
public final class Omissions {
    @FunctionalInterface
    public interface Read<T> {
        T call() throws IOException;
    }

    /** Something that is left out, and how many more times the old side holds it than the new. */
    private static final class Balance {
        final Map<Role, SkippedPart> first = new EnumMap<>(Role.class);
        long surplus;
    }

    private static final Comparator<SkippedPart> ORDER = Comparator.comparingInt(
                    (SkippedPart part) -> part.side() == null ? 2 : part.side() == Role.OLD ? 0 : 1)
            .thenComparing(SkippedPart::file)
            .thenComparing(SkippedPart::reason);

    private final Set<SkippedPart> skipped = new TreeSet<>(ORDER);
    private final Map<HashValue128, Balance> leftOut = new HashMap<>();
    private final Both<NavigableMap<String, Long>> emptyLastRows = Both.each(_ -> new TreeMap<>());
    private final SeededHash hash;
    private final Run run;

    public Omissions(SeededHash hash, Run run) {
        this.hash = hash;
        this.run = run;
    }

    /** Makes the answer incomplete. */
    public void fail(Role side, String file, String code, String reason) {
        add(new SkippedPart(side, file, code, reason, false));
    }

    public synchronized void add(SkippedPart part) {
        skipped.add(part);
    }

    /** Makes the answer incomplete unless the other side leaves out the same {@code content} as often. */
    public synchronized void unlessAlike(SkippedPart part, String content) {
        byte[] bytes = content.getBytes(UTF_8);
        Balance balance = leftOut.computeIfAbsent(hash.of(bytes, 0, bytes.length), _ -> new Balance());
        balance.surplus += part.side() == Role.OLD ? 1 : -1;
        balance.first.merge(
                Objects.requireNonNull(part.side()),
                part,
                (one, other) -> ORDER.compare(one, other) <= 0 ? one : other);
    }

    /** A reader left out a line, a sheet or a table. The arguments are those of {@link BatchConsumer#leftOut}. */
    public void leftOutByAGuess(Part part, String what, String remedy, String content) {
        String reason =
                what + " was left out by a guess, and the other side does not hold it alike; settle it with " + remedy;
        unlessAlike(
                new SkippedPart(part.side(), part.name(), FormatException.Code.AMBIGUOUS.id(), reason, false), content);
    }

    public void noFiles(Role side, Filter filter) {
        fail(
                side,
                "",
                "no-files",
                "there is no data file" + (filter.hasPatterns() ? " that the include and exclude patterns leave" : ""));
    }

    /** Runs a read of one file. If it fails, the file is recorded as skipped and the result is empty. */
    public <T> Optional<T> attempt(Role side, String file, Read<T> read) {
        try {
            return Optional.of(read.call());
        } catch (FormatException e) {
            fail(side, file, e.code().id(), e.reason());
        } catch (TableFailure e) {
            fail(side, file, e.code(), e.reason());
        } catch (IOException e) {
            StorageException failure = StorageException.of(e);
            fail(side, file, failure.code().id(), failure.reason());
        } catch (UncheckedIOException e) {
            return attempt(side, file, () -> {
                throw Objects.requireNonNull(e.getCause());
            });
        } catch (OctaException e) {
            // A cancellation, a full disk or a server that has gone away is not about this file.
            throw e;
        } catch (OutOfMemoryError e) {
            fail(side, file, FormatException.Code.TOO_LARGE.id(), "reading it takes more memory than octa has");
        } catch (RuntimeException | StackOverflowError | LinkageError e) {
            run.checkCancelled();
            fail(side, file, "reader-failed", "the reader failed on it; the file is damaged, or this is a bug in octa");
        }
        return Optional.empty();
    }

    public synchronized void endsInEmptyRows(Part part, long count) {
        emptyLastRows.get(part.side()).put(part.name(), count);
    }

    /** Makes the answer ambiguous if the rows that only one side has may be just the empty lines that end its files. */
    public synchronized void weighEmptyRows(Both<Long> onlyIn) {
        Both<Long> empty = emptyLastRows.map(
                files -> files.values().stream().mapToLong(Long::longValue).sum());
        for (Role side : Role.values()) {
            long surplus = empty.get(side) - empty.get(side.other());
            if (surplus > 0 && onlyIn.get(side) == surplus && onlyIn.get(side.other()) == 0) {
                String reason = "it ends in lines of bare delimiters, which may be no rows; delete them, or if they are"
                        + " rows of nulls pass --footer-rows (footer_rows) 0";
                add(new SkippedPart(
                        side, emptyLastRows.get(side).firstKey(), FormatException.Code.AMBIGUOUS.id(), reason, false));
            }
        }
    }

    public boolean hasFailed(Role side) {
        return list().stream().anyMatch(part -> part.side() == side && !part.harmless());
    }

    public synchronized List<SkippedPart> list() {
        Set<SkippedPart> all = new TreeSet<>(ORDER);
        all.addAll(skipped);
        for (Balance balance : leftOut.values()) {
            if (balance.surplus != 0) {
                all.add(Objects.requireNonNull(balance.first.get(balance.surplus > 0 ? Role.OLD : Role.NEW)));
            }
        }
        return List.copyOf(all);
    }
}
