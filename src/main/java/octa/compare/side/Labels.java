package octa.compare.side;

import java.io.File;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import octa.storage.model.Location;

/** Names each folder by as little of its location as tells it from the others. */
final class Labels {
    private Labels() {}

    static List<String> of(List<Location> locations) {
        List<Deque<String>> choices =
                locations.stream().map(Labels::shortestFirst).toList();
        while (true) {
            List<String> labels = choices.stream().map(Deque::element).toList();
            List<Deque<String>> clashing = choices.stream()
                    .filter(choice -> choice.size() > 1 && Collections.frequency(labels, choice.element()) > 1)
                    .toList();
            if (clashing.isEmpty()) {
                return numberTwins(labels);
            }
            clashing.forEach(Deque::remove);
        }
    }

    private static Deque<String> shortestFirst(Location location) {
        Deque<String> labels = new ArrayDeque<>();
        String path = location.isLocal() ? location.toString().replace(File.separatorChar, '/') : location.path();
        String tail = "";
        for (String part : List.of(path.split("/", -1)).reversed()) {
            if (!part.isEmpty()) {
                tail = "/" + part + tail;
                labels.add(tail.substring(1));
            }
        }
        if (location.isLocal()) {
            // Waits a round, in which a longer path may take on a parent.
            labels.add(labels.isEmpty() ? "/" : labels.getLast());
            labels.add("file://" + path);
        } else {
            labels.add(location.host() + tail);
            labels.add(location.toString().substring((location.scheme() + "://").length()));
            labels.add(location.toString());
        }
        return labels;
    }

    /** Two places can read alike to the end, as {@code link/..} and {@code .} do. */
    private static List<String> numberTwins(List<String> labels) {
        return IntStream.range(0, labels.size())
                .mapToObj(i -> labels.get(i) + (labels.indexOf(labels.get(i)) < i ? " #" + (i + 1) : ""))
                .toList();
    }
}
