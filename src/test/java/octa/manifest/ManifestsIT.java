package octa.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import octa.McpSession;
import octa.Octa;
import octa.Trees;
import octa.backend.s3.Minio;
import octa.backend.sftp.OpenSsh;
import octa.backend.webdav.Apache;
import octa.testing.Access;
import octa.testing.TestServer;
import octa.testing.Tools;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checksum lists and archives on servers, through the packaged application. */
class ManifestsIT {
    @TempDir
    Path home;

    @Test
    void aListAndTwoArchivesOnThreeServersStandForAFolder() throws IOException {
        Tools.required("zip", "install it");
        Trees.folder(home.resolve("data"), "a=1", "sub/b=2");
        List<TestServer> servers = List.of(Minio.shared(), OpenSsh.shared(), Apache.shared());
        List<String> names = List.of("data.zip", "data.tgz", "MD5SUMS");
        Octa octa = Octa.in(home)
                .with(Access.environment(
                                servers.stream().map(TestServer::access).toList())
                        .variables());
        assertThat(octa.shell(
                                "zip -qr data.zip data && tar czf data.tgz data && cd data && md5sum a sub/b > ../MD5SUMS")
                        .exit())
                .isZero();
        var locations = new String[servers.size()];
        for (int i = 0; i < locations.length; i++) {
            servers.get(i).put("manifests/" + names.get(i), Files.readAllBytes(home.resolve(names.get(i))));
            locations[i] = servers.get(i).access().location("manifests/" + names.get(i));
        }
        Files.writeString(home.resolve("data/sub/b"), "3");

        Octa.Result result =
                octa.run("--compare-folders", locations[0], locations[1], locations[2], "data", "-f", "json");

        assertThat(result.exit()).as("%s", result).isEqualTo(1);
        assertThat(result.json().get("folders").findValuesAsText("kind"))
                .containsExactly("archive", "archive", "checksum list", "folder");
        assertThat(statuses(result.json())).containsExactly("a same", "sub/b different");
        try (var session = new McpSession(octa, "--mcp-sandbox")) {
            JsonNode answer = session.call(
                    "compare_folders", "{\"folders\": [\"%s\", \"%s\"]}".formatted(locations[0], locations[2]));
            assertThat(statuses(answer)).containsExactly("a same", "sub/b same");
        }
    }

    @Test
    void everyCompressionAndChecksumIsRead() throws IOException {
        Stream.of("zip", "bzip2", "xz", "zstd", "lz4", "b3sum").forEach(name -> Tools.required(name, "install it"));
        Trees.folder(home.resolve("data"), "a=" + "1".repeat(1000), "sub/b=2");
        Octa.Result result = Octa.in(home).shell("""
                set -e
                for program in bzip2 xz zstd lz4; do tar c data | $program > $program; done
                zip -qr -Z bzip2 zip data
                (cd data && sha1sum a sub/b > ../sha1 && sha512sum a sub/b > ../sha512 && b3sum a sub/b > ../b3sums)
                for side in bzip2 xz zstd lz4 zip.zip sha1 sha512 b3sums; do octa --compare-folders $side data; done""");
        assertThat(result.exit()).as("%s", result).isZero();
        assertThat(result.stderr()).hasLineCount(8);
    }

    private static List<String> statuses(JsonNode payload) {
        return payload.get("rows")
                .valueStream()
                .map(row -> row.get(0).asText() + " " + row.get(1).asText())
                .toList();
    }
}
