package octa.report;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import octa.error.Printable;
import octa.run.Scope;

/** A verdict's scope in words, for the table, the page and the summary line. */
public final class ScopeWords {
    private ScopeWords() {}

    /**
     * What narrowed or weakened a check, as in "not pages/; top level only; 3 files or folders left out". It is empty if
     * nothing did. {@code options} describes the tool's own options.
     */
    public static String limits(Scope scope, List<String> options) {
        List<String> limits = new ArrayList<>();
        if (!scope.include().isEmpty()) {
            limits.add("including only " + String.join(", ", scope.include()));
        }
        if (!scope.exclude().isEmpty()) {
            limits.add("excluding " + String.join(", ", scope.exclude()));
        }
        limits.addAll(options);
        if (scope.leftOut() > 0) {
            List<String> folders = scope.leftOutFolders();
            String names = String.join(", ", folders);
            limits.add(
                    folders.size() == scope.leftOut()
                            ? "all of " + names + " left out"
                            : Words.number(scope.leftOut())
                                    + (scope.leftOut() == 1 ? " file or folder" : " files or folders") + " left out"
                                    + (folders.isEmpty() ? "" : ", including all of " + names));
        }
        return Printable.of(String.join("; ", limits));
    }

    /** "Checked by octa 0.1.0 from 2026-10-14 09:12:00 to 2026-10-14 11:40:07 UTC", and on which servers. */
    public static String checked(Scope scope) {
        return "Checked by octa " + scope.version() + " from " + Words.utc(Instant.parse(scope.started())) + " to "
                + Words.utc(Instant.parse(scope.finished())) + " UTC" + servers(scope);
    }

    private static String servers(Scope scope) {
        List<String> servers = scope.endpoints().stream()
                .filter(endpoint -> !endpoint.equals(Scope.LOCAL))
                .distinct()
                .toList();
        return servers.isEmpty() ? "" : ", on " + Printable.of(String.join(" and ", servers));
    }
}
