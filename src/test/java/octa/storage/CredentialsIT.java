package octa.storage;

import static octa.backend.BackendContract.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import octa.McpSession;
import octa.Octa;
import octa.backend.azure.Azurite;
import octa.backend.gcs.GcsEmulator;
import octa.backend.s3.Minio;
import octa.backend.sftp.OpenSsh;
import octa.backend.webdav.Apache;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.FaultProxy;
import octa.testing.Processes;
import octa.testing.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged application finds credentials in its real environment, and never shows one. */
class CredentialsIT {
    @TempDir
    Path home;

    private Path localCopy() throws IOException {
        Path folder = Files.createDirectories(home.resolve("local"));
        Files.write(folder.resolve("file"), bytes(10));
        return folder;
    }

    @Test
    void ambientCredentialsServeTheCommandLineAndMcp() throws IOException {
        Octa octa = Octa.in(home);
        List<String> folders = new ArrayList<>();
        for (TestServer server : List.of(Minio.shared(), Azurite.shared(), GcsEmulator.shared(), OpenSsh.shared())) {
            server.put("ambient/file", bytes(10));
            Access access = server.ambient(server.address()).orElseThrow();
            octa = octa.with(access.variables());
            folders.add(access.location("ambient"));
        }
        Octa.Result result =
                octa.run("--compare-folders", folders.get(0), folders.get(1), folders.get(2), folders.get(3));
        assertThat(result.exit()).as("%s", result).isZero();
        assertThat(result.stderr()).hasLineCount(1);
        try (var mcp = new McpSession(octa)) {
            assertThat(mcp.call("compare_folders", folders(folders))
                            .get("identical")
                            .asBoolean())
                    .isTrue();
            assertThat(mcp.stderr()).isEmpty();
        }
    }

    @Test
    void theAwsChainRunsAProfilesCredentialProcess() throws IOException {
        Minio minio = Minio.shared();
        minio.put("process/file", bytes(10));
        Path keys = Files.writeString(
                home.resolve("keys.json"),
                "{\"Version\": 1, \"AccessKeyId\": \"" + Minio.ID + "\", \"SecretAccessKey\": \"" + Minio.SECRET
                        + "\"}");
        Files.writeString(
                Files.createDirectory(home.resolve(".aws")).resolve("config"),
                "[profile vault]\ncredential_process = cat " + keys + "\n");
        Octa.Result result = Octa.in(home)
                .with(Map.of("AWS_PROFILE", "vault", "AWS_ENDPOINT_URL_S3", Access.httpUrl(minio.address())))
                .run("--compare-folders", localCopy().toString(), "s3://exports/process");
        assertThat(result.exit()).as("%s", result).isZero();
    }

    @Test
    void withoutCredentialsEachServiceSaysHowToGiveThem() throws IOException {
        String nowhere = Access.httpUrl(Processes.freeAddress());
        var gcs = new Connection(
                "gcs",
                "gcs",
                Map.of(
                        Connection.Key.BUCKET,
                        "exports",
                        Connection.Key.ENDPOINT,
                        nowhere,
                        Connection.Key.ALLOW_HTTP,
                        "true"));
        Octa octa = Octa.in(home)
                .with(new Access("", List.of(gcs), Map.of("AWS_ENDPOINT_URL", nowhere), List.of())
                        .environment()
                        .variables());
        // Google's library finds gcloud's files by this, not by HOME.
        octa = octa.with("CLOUDSDK_CONFIG", home.toString());
        String local = localCopy().toString();
        assertThat(octa.run("--compare-folders", local, "s3://exports").failure())
                .contains("AWS_ACCESS_KEY_ID");
        assertThat(octa.run("--compare-folders", local, "az://exports").failure())
                .contains("AZURE_STORAGE_ACCOUNT");
        assertThat(octa.run("--compare-folders", local, "gs://exports").failure())
                .contains("gcloud auth");
    }

    @Test
    void noSecretIsShownWhenALoginIsRefused() throws IOException {
        for (TestServer server : List.of(Minio.shared(), Azurite.shared(), Apache.shared())) {
            Access wrong = server.wrongLogin().orElseThrow();
            assertThat(everythingShown(wrong, "secrets")).contains("refused").doesNotContain(wrong.secrets());
        }
    }

    @Test
    void noSignatureIsShownWhenAServerRepeatsItInAnError() throws IOException {
        Azurite azurite = Azurite.shared();
        azurite.put("echo/file", bytes(10));
        String sas = azurite.sas();
        String signature = sas.replaceFirst(".*sig=([^&]+).*", "$1");
        try (var proxy = new FaultProxy(azurite.address())) {
            proxy.answer(
                    "file", 100, 400, "<Error><Code>" + signature + "</Code><Message>" + sas + "</Message></Error>");
            assertThat(everythingShown(Azurite.saved(proxy.address(), sas), "echo"))
                    .contains("HTTP 400")
                    .doesNotContain(signature);
        }
    }

    /** Both streams of a verbose run, and an MCP answer with its server's stderr. */
    private String everythingShown(Access access, String folder) throws IOException {
        Octa octa = Octa.in(home).with(access.environment().variables());
        String local = localCopy().toString();
        Octa.Result result = octa.run("-v", "-f", "json", "--compare-folders", local, access.location(folder));
        assertThat(result.exit()).as("%s", result).isEqualTo(2);
        try (var mcp = new McpSession(octa, "--mcp-sandbox", "--mcp-allow", local)) {
            String answer = mcp.await(mcp.start("compare_folders", folders(List.of(local, access.location(folder)))))
                    .toString();
            assertThat(answer).doesNotContain("outside the sandbox");
            return result.stdout() + result.stderr() + answer + mcp.stderr();
        }
    }

    private static String folders(List<String> locations) {
        return "{\"folders\":[\"" + String.join("\",\"", locations) + "\"]}";
    }
}
