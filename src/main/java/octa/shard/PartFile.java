package octa.shard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import octa.compare.model.Row;
import octa.error.OctaException;
import octa.run.Run;
import octa.storage.io.LocalFailures;
import org.jspecify.annotations.Nullable;

/** The part that one shard wrote. */
record PartFile(Path path, int sides, ObjectMapper json, Run run) {
    record Contents(PartLine.Header header, PartLine.Totals totals) {}

    /** Reads the whole part, and refuses it unless it is whole. With {@code rows} null, its rows are not parsed. */
    Contents read(@Nullable Consumer<Row> rows) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw new OctaException(path + ": a part must be a plain file, since it is read twice");
        }
        try (BufferedReader in = Files.newBufferedReader(path)) {
            // Parsed from the reader, so that a large file of another kind is refused at its first bytes.
            in.mark(1 << 16);
            PartLine.Header header = json.readValue(json.createParser(in), PartLine.Header.class);
            ShardFiles.checkVersion(path, "part", header == null ? 0 : header.octaPart(), PartLine.VERSION);
            in.reset();
            var crc = new CRC32C();
            String line = in.readLine();
            boolean isRow = false;
            for (String next = in.readLine(); next != null; next = in.readLine()) {
                run.checkCancelled();
                crc.update(line.getBytes(UTF_8));
                if (rows != null && isRow) {
                    rows.accept(row(line));
                }
                isRow = true;
                line = next;
            }
            PartLine.Totals totals = parse(line).totals();
            if (header == null
                    || totals == null
                    || totals.crc32c() != crc.getValue()
                    || PartLine.isSealBroken(line)
                    || totals.folders().size() != sides) {
                throw damaged(null);
            }
            return new Contents(header, totals);
        } catch (JsonProcessingException | CharacterCodingException e) {
            throw damaged(e);
        } catch (IOException e) {
            throw new OctaException(path + ": " + LocalFailures.of(e).reason(), e);
        }
    }

    private Row row(String line) throws JsonProcessingException {
        PartRow row = parse(line).row();
        if (row == null || !row.fits(sides)) {
            throw damaged(null);
        }
        return row.row();
    }

    private PartLine parse(String line) throws JsonProcessingException {
        return Objects.requireNonNullElse(json.readValue(line, PartLine.class), new PartLine(null, null));
    }

    private OctaException damaged(@Nullable Exception cause) {
        return new OctaException(path + ": not a whole part: it is cut short or damaged; run its shard again", cause);
    }
}
