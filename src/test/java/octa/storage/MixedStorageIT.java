package octa.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static octa.backend.BackendContract.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import octa.Octa;
import octa.backend.azure.Azurite;
import octa.backend.gcs.GcsEmulator;
import octa.backend.s3.Minio;
import octa.backend.sftp.OpenSsh;
import octa.backend.webdav.Apache;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.FaultProxy;
import octa.testing.LocalDisk;
import octa.testing.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged application on several kinds of storage at once. */
class MixedStorageIT {
    @TempDir
    Path home;

    @Test
    void sixFoldersOnSixBackEndsShowExactlyThePlantedDifferences() throws IOException {
        List<String> labels = List.of("disk", "s3", "azure", "gcs", "sftp", "webdav");
        List<TestServer> servers = List.of(
                LocalDisk.shared(),
                Minio.shared(),
                Azurite.shared(),
                GcsEmulator.shared(),
                OpenSsh.shared(),
                Apache.shared());
        List<String> arguments = new ArrayList<>(List.of("-f", "json", "--compare-folders"));
        List<String> expected =
                new ArrayList<>(List.of("a b+c%20\u00e9/same same", "empty same", "large same", "longer different"));
        for (int i = 0; i < servers.size(); i++) {
            String own = labels.get(i);
            TestServer server = servers.get(i);
            String folder = "six/" + own + "/";
            server.put(folder + "a b+c%20\u00e9/same", bytes(10));
            server.put(folder + "empty", bytes(0));
            server.put(folder + "large", bytes(17 << 20));
            server.put(folder + "longer", bytes(own.equals("gcs") ? 6 : 5));
            server.makeFolder(folder + "empty-in-" + own);
            for (String label : labels) {
                byte[] content = bytes(100_000);
                content[content.length - 1] = (byte) (label.equals(own) ? 1 : 0);
                server.put(folder + "changed-in-" + label, content);
                if (!label.equals(own)) {
                    server.put(folder + "lost-in-" + label, bytes(7));
                }
            }
            expected.addAll(List.of("changed-in-" + own + " different", "lost-in-" + own + " missing " + own));
            arguments.add(server.access().location(folder));
        }

        Octa.Result result = Octa.in(home)
                .with(Access.environment(
                                servers.stream().map(TestServer::access).toList())
                        .variables())
                .run(arguments.toArray(String[]::new));

        assertThat(result.exit()).as("%s", result).isEqualTo(1);
        JsonNode payload = result.json();
        assertThat(payload.get("complete").asBoolean()).isTrue();
        assertThat(payload.get("rows"))
                .map(row -> (row.get(0).asText() + " " + row.get(1).asText() + " "
                                + row.get(3).asText())
                        .strip())
                .containsExactlyInAnyOrderElementsOf(expected);
        for (JsonNode row : payload.get("rows")) {
            String path = row.get(0).asText();
            if (path.startsWith("changed-in-")) {
                List<String> hashes = new ArrayList<>();
                labels.forEach(label ->
                        hashes.add(row.get(6 + 3 * labels.indexOf(label)).asText()));
                String odd = hashes.remove(labels.indexOf(path.substring("changed-in-".length())));
                assertThat(hashes).as(path).containsOnly(hashes.getFirst()).doesNotContain(odd);
            }
        }
    }

    @Test
    void oneBucketNameOnTwoServersIsTwoPlacesButTwoNamesForOneServerAreNot() throws IOException {
        Minio minio = Minio.shared();
        minio.put("places/file", bytes(5));
        Connection saved = minio.access().connections().getFirst();
        try (var proxy = new FaultProxy(minio.address())) {
            Map<Connection.Key, String> elsewhere =
                    minio.access(proxy.address()).connections().getFirst().values();
            List<Connection> three = List.of(
                    saved,
                    new Connection(saved.kind(), "twin", saved.values()),
                    new Connection(saved.kind(), "other", elsewhere));
            Octa octa = Octa.in(home)
                    .with(new Access("", three, minio.access().variables(), List.of())
                            .environment()
                            .variables());
            assertThat(octa.run("--compare-folders", "s3://minio@exports/places", "s3://other@exports/places")
                            .exit())
                    .isZero();
            assertThat(octa.run("--compare-folders", "s3://minio@exports/places", "s3://twin@exports/places/")
                            .failure())
                    .contains("s3://minio@exports/places", "s3://twin@exports/places");
        }
    }

    @Test
    @Tag("jvm")
    void aLocalComparisonLoadsNoClientLibrary() throws IOException {
        for (String folder : List.of("a", "b")) {
            Files.writeString(Files.createDirectory(home.resolve(folder)).resolve("file"), "text");
        }
        Path log = home.resolve("classes.log");
        Octa.Result result = Octa.in(home)
                .with("OCTA_JAVA_OPTS", "-Xlog:class+load:file=" + log + ":none")
                .run("--compare-folders", "a", "b");
        assertThat(result.exit()).as("%s", result).isZero();
        List<String> loaded = Files.readAllLines(log, UTF_8);
        assertThat(loaded).anyMatch(line -> line.startsWith("octa.backend.local.LocalBytes "));
        assertThat(loaded.stream()
                        .filter(line -> Stream.of(
                                        // quarkus-amazon-s3 makes a builder at every start, but no client.
                                        "software.amazon.awssdk.services.s3.DefaultS3Client ",
                                        "software.amazon.awssdk.services.s3.model.",
                                        "com.azure.",
                                        "reactor.",
                                        "com.google.cloud.",
                                        "com.google.api.",
                                        "com.google.auth.",
                                        "org.apache.sshd.",
                                        "org.bouncycastle.",
                                        "com.github.sardine.",
                                        "org.apache.http.")
                                .anyMatch(line::startsWith)))
                .isEmpty();
    }
}
