package octa.report.duckdb;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.report.duckdb.FileRead.cannot;
import static octa.report.duckdb.FileRead.cell;
import static octa.report.duckdb.FileRead.compression;
import static octa.report.duckdb.FileRead.each;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import octa.drift.model.ScannedFile;
import octa.format.Loading;
import octa.format.Loading.Packing;
import org.jspecify.annotations.Nullable;

/** The {@link FileRead} of delimited text. */
final class CsvRead {
    private CsvRead() {}

    /** Every cell is read as text. DuckDB's own comment option would also cut a line at a # inside a cell. */
    static FileRead of(ScannedFile file, Loading.Delimited dialect, int columns) {
        int width = Math.max(columns, dialect.cellsPerRow());
        String encoding = encoding(file, dialect);
        Character escape = dialect.escape() == null ? dialect.quote() : dialect.escape();
        String call = ",\n    delim = " + mark(dialect.delimiter()) + ", quote = " + mark(dialect.quote())
                + ", escape = " + mark(escape) + ", skip = " + dialect.linesBeforeFirstRow()
                + ", encoding = " + Sql.text(encoding) + compression(file, dialect.packing())
                + ",\n    header = false, auto_detect = false, strict_mode = false, null_padding = true, parallel = false,"
                + " hive_partitioning = false,\n    columns = {" + each(width, i -> cell(i) + ": 'VARCHAR'") + "})"
                + rowsOnly(dialect, width);
        String extension = List.of("utf-8", "utf-16", "latin-1").contains(encoding) ? null : "encodings";
        return dialect.rowsBeforeFooter() < 0
                ? new FileRead("read_csv(", call, true, extension)
                : new FileRead(
                        "(FROM read_csv(", call + " LIMIT " + dialect.rowsBeforeFooter() + ")", false, extension);
    }

    /** Leaves out comments, and lines of nothing but spaces. DuckDB itself leaves out the empty ones. */
    private static String rowsOnly(Loading.Delimited dialect, int width) {
        var tests = new StringJoiner(" AND ", "\nWHERE ", "").setEmptyValue("");
        if (width > 1) {
            tests.add("(c1 IS NULL OR trim(c1) <> '' OR concat(" + each(width - 1, i -> cell(i + 1)) + ") <> '')");
        }
        if (dialect.comment() != null) {
            tests.add("NOT starts_with(coalesce(c1, ''), " + mark(dialect.comment()) + ")");
        }
        return tests.toString();
    }

    private static String encoding(ScannedFile file, Loading.Delimited dialect) {
        Charset charset = dialect.charset();
        if (charset.equals(UTF_8) || charset.name().equals("US-ASCII")) {
            return "utf-8";
        }
        // DuckDB's utf-16 is little-endian only. It reads a big-endian file as if it had no rows.
        if (charset.equals(UTF_16LE)) {
            return "utf-16";
        }
        if (charset.name().matches("UTF-(16|32).*")) {
            throw cannot(file, "in " + charset);
        }
        boolean western = charset.name().matches("windows-1252|ISO-8859-1");
        return western && isLatin1(file, dialect.packing())
                ? "latin-1"
                : charset.name().replace("windows-", "CP");
    }

    /** Latin-1 is built into DuckDB, and differs from Windows-1252 only in the bytes from 0x80 to 0x9F. */
    private static boolean isLatin1(ScannedFile file, Packing packing) {
        if (packing != Packing.NONE && packing != Packing.GZIP) {
            return false;
        }
        try (InputStream raw = file.source().open().stream(0);
                InputStream in = packing == Packing.GZIP ? new GZIPInputStream(raw) : raw) {
            byte[] buffer = new byte[1 << 16];
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                if (IntStream.range(0, count).anyMatch(i -> buffer[i] < (byte) 0xA0)) {
                    return false;
                }
            }
            return true;
        } catch (IOException _) {
            // Windows-1252 is right either way.
            return false;
        }
    }

    private static String mark(@Nullable Character mark) {
        return Sql.text(mark == null ? "" : mark.toString());
    }
}
