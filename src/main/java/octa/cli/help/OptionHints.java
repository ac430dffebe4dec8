package octa.cli.help;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Suggests what to write in place of an unknown option. */
public final class OptionHints {
    private static final int COMMON_START = 5;

    /** Options of rclone, rsync and diff, with octa's spelling. */
    private static final Map<String, String> OTHER_TOOLS = Map.of(
            "--checksum", "--use-checksums",
            "--checksums", "--use-checksums",
            "-c", "--use-checksums",
            "--checkers", "--jobs",
            "--threads", "--jobs",
            "-j", "--jobs",
            "-r", "--recursive",
            "-o", "--output");

    private OptionHints() {}

    /** {@code command} is the action, or the top command if none was recognised. */
    public static List<String> forUnknown(String option, CommandSpec command) {
        Set<String> known = new LinkedHashSet<>(command.subcommands().keySet());
        known.addAll(command.optionsMap().keySet());
        OptionSpec formats = command.findOption("--format");
        for (String format : formats == null ? List.<String>of() : formats.completionCandidates()) {
            if (option.equals("--" + format)) {
                return List.of("-f " + format);
            }
        }
        String spelling = OTHER_TOOLS.get(option);
        return known.stream()
                .filter(name ->
                        spelling != null ? name.equals(spelling) : name.regionMatches(0, option, 0, COMMON_START))
                .toList();
    }
}
