package octa.compare.judge;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import octa.compare.model.Comparison;
import octa.compare.model.Copy;
import octa.compare.pair.Pair;
import octa.compare.side.Side;
import octa.content.ChunkSizes;
import octa.content.ContentReader;
import octa.content.ReadQueue;
import octa.content.Reading;
import octa.content.Source;
import octa.run.Progress;
import octa.run.Run;
import octa.storage.model.Content;
import octa.storage.model.Entry;

/** Pairs files that only the first of two folders has with files of equal content that only the second has. */
public final class MoveFinder {
    private record Hashed(int side, Entry entry, Reading reading) {}

    private final List<Side> sides;
    private final List<List<Entry>> onlyIn = List.of(new ArrayList<>(), new ArrayList<>());
    private final List<Comparison.Move> moves = new ArrayList<>();

    public MoveFinder(List<Side> sides) {
        this.sides = sides;
    }

    public void consider(Pair pair) {
        for (int side = 0; side < 2; side++) {
            if (pair.copies().get(side) instanceof Copy.Unread copy
                    && copy.size() > 0
                    && pair.copies().get(1 - side) instanceof Copy.Absent) {
                onlyIn.get(side).add(copy.entry());
            }
        }
    }

    /** Reads the files that share a size with one on the other side, and returns how many bytes that took. */
    public long search(boolean remote, int jobs, ChunkSizes chunkSizes, Run run) {
        List<List<Entry>> candidates = List.of(sharingASize(0), sharingASize(1));
        Progress.Sample before = run.progress().sample();
        run.progress()
                .expect(
                        before.filesTotal()
                                + candidates.stream().mapToLong(List::size).sum(),
                        before.bytesTotal()
                                + candidates.stream()
                                        .flatMap(List::stream)
                                        .mapToLong(Entry::size)
                                        .sum());
        Map<String, Queue<Entry>> unpaired = new HashMap<>();
        try (var queue = new ReadQueue<Hashed>(remote, jobs, chunkSizes, run, file -> pair(file, unpaired, run))) {
            // The second folder's files come first, so that moves are found in the order of their sources.
            for (int side : new int[] {1, 0}) {
                for (Entry file : candidates.get(side)) {
                    queue.add(
                            new ReadQueue.Load(1, file.size(), file.size()),
                            reader -> new Hashed(side, file, hash(side, file, reader)));
                }
            }
            return queue.finish();
        }
    }

    public List<Comparison.Move> moves() {
        return moves;
    }

    private List<Entry> sharingASize(int side) {
        Set<Long> sizes = onlyIn.get(1 - side).stream().map(Entry::size).collect(Collectors.toSet());
        return onlyIn.get(side).stream()
                .filter(file -> sizes.contains(file.size()))
                .toList();
    }

    private Reading hash(int side, Entry file, ContentReader reader) {
        return switch (file.content()) {
            case Content.Digest digest ->
                new Reading.Done(0, file.size(), digest.values().getFirst().hex());
            case Content.Link link -> new Reading.Done(0, 0, link.target());
            case Content.Bytes _ -> reader.hash(new Source(sides.get(side).folder(), file));
        };
    }

    private void pair(Hashed file, Map<String, Queue<Entry>> unpaired, Run run) {
        switch (file.reading()) {
            case Reading.Failed failed ->
                run.warn(
                        "move-not-checked",
                        sides.get(file.side()).folder().nameOf(file.entry().path())
                                + " may have moved, but could not be read: "
                                + failed.cause().reason());
            case Reading.Done done -> {
                Queue<Entry> targets = unpaired.computeIfAbsent(requireNonNull(done.hash()), _ -> new ArrayDeque<>(1));
                if (file.side() == 1) {
                    targets.add(file.entry());
                } else if (!targets.isEmpty()) {
                    moves.add(new Comparison.Move(
                            file.entry().path(), targets.remove().path(), done.size()));
                }
            }
        }
    }
}
