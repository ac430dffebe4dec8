package octa.backend.s3;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What Amazon's names show about where a bucket is. */
final class AwsRegions {
    private static final Pattern OTHER_PARTITION = Pattern.compile("(?:^|[.-])(us-gov|cn|(?:us|eu)-iso[a-z]?|eusc)-");

    /** As in {@code logs--usw2-az1--x-s3}, where the zone's ID starts with its region in short. */
    private static final Pattern ZONE =
            Pattern.compile(".+--([a-z]{2})(g?)([ns][ew]|[nsewc])([0-9])-(?:[a-z0-9]+-)?az[0-9]+--xa?-s3");

    private static final Map<Character, String> DIRECTIONS =
            Map.of('n', "north", 's', "south", 'e', "east", 'w', "west", 'c', "central");

    private AwsRegions() {}

    /** Each partition has bucket names of its own. Empty for the commercial one. */
    static Optional<String> partition(String regionOrHost) {
        Matcher partition = OTHER_PARTITION.matcher(regionOrHost);
        return partition.find() ? Optional.of(partition.group(1)) : Optional.empty();
    }

    /** Empty for any other bucket. */
    static Optional<String> ofDirectoryBucket(String name) {
        Matcher zone = ZONE.matcher(name);
        if (!zone.matches()) {
            return Optional.empty();
        }
        String direction = zone.group(3)
                .chars()
                .mapToObj(letter -> DIRECTIONS.get((char) letter))
                .collect(Collectors.joining());
        return Optional.of(zone.group(1) + (zone.group(2).isEmpty() ? "-" : "-gov-") + direction + "-" + zone.group(4));
    }
}
