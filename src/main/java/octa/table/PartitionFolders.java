package octa.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.format.Value;
import octa.format.Value.Origin;
import octa.storage.model.EntryPath;

/** The {@code key=value} folders with which Hive, Spark and others partition a table. */
public final class PartitionFolders {
    private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private PartitionFolders() {}

    /** The nearest folder above a file that is not a partition. */
    public static EntryPath tableRoot(EntryPath file) {
        EntryPath folder = file.parent();
        while (isPartition(folder.name())) {
            folder = folder.parent();
        }
        return folder;
    }

    /** The keys of the folders between {@code root} and a file, outermost first, each with its decoded value. */
    public static Map<String, Value> values(EntryPath root, EntryPath file) {
        Map<String, Value> values = new LinkedHashMap<>();
        String[] names = file.toString().split("/", -1);
        for (int i = root.isRoot() ? 0 : root.depth() + 1; i < names.length - 1; i++) {
            if (isPartition(names[i])) {
                int sign = names[i].indexOf('=');
                String value = names[i].substring(sign + 1);
                values.put(
                        decode(names[i].substring(0, sign)),
                        value.equals(NULL) ? Value.NULL : new Value.Written(decode(value), Origin.FOLDER));
            }
        }
        return values;
    }

    static boolean isPartition(String folderName) {
        return folderName.indexOf('=') > 0;
    }

    /** Unlike URLDecoder, this keeps a plus sign, a stray percent sign, and escapes that are not UTF-8. */
    private static String decode(String text) {
        return ESCAPES.matcher(text).replaceAll(run -> {
            String decoded = new String(HexFormat.of().parseHex(run.group().replace("%", "")), UTF_8);
            return Matcher.quoteReplacement(decoded.indexOf('\uFFFD') < 0 ? decoded : run.group());
        });
    }
}
