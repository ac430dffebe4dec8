package octa.backend.azure;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import com.azure.json.JsonProviders;
import com.azure.json.JsonReader;
import com.azure.json.JsonToken;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import octa.config.Environment;
import octa.storage.model.StorageException;
import reactor.core.publisher.Mono;

/** Asks the Azure CLI for a token. azure-identity does the same, but brings MSAL and JNA for ways that octa lacks. */
final class AzLogin implements TokenCredential {
    /** For a CLI too old to give {@code expires_on}: it hands out no token with less left than this. */
    private static final Duration LEAST_LIFE = Duration.ofMinutes(5);

    private final Environment environment;
    private final Duration timeout;

    AzLogin(Environment environment, Duration timeout) {
        this.environment = environment;
        this.timeout = timeout;
    }

    @Override
    public Mono<AccessToken> getToken(TokenRequestContext request) {
        return Mono.fromCallable(() -> getTokenSync(request));
    }

    @Override
    public AccessToken getTokenSync(TokenRequestContext request) {
        try {
            return parse(run());
        } catch (IOException | IllegalStateException e) {
            // The cause may quote the token.
            throw new UncheckedIOException(new StorageException(
                    StorageException.Code.LOGIN_REFUSED,
                    "no Azure credentials were found; run az login, or set AZURE_STORAGE_KEY or "
                            + "AZURE_STORAGE_SAS_TOKEN"));
        }
    }

    private byte[] run() throws IOException {
        var builder = new ProcessBuilder(
                        program().toString(),
                        "account",
                        "get-access-token",
                        "--resource",
                        "https://storage.azure.com/",
                        "--output",
                        "json")
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(environment.variables());
        Process process = builder.start();
        CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> stop(process));
        try {
            process.getOutputStream().close();
            return process.getInputStream().readAllBytes();
        } finally {
            stop(process);
        }
    }

    private static void stop(Process process) {
        if (process.isAlive()) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }

    // Only absolute folders: the working directory may be a stranger's.
    private Path program() throws IOException {
        String name = File.separatorChar == '\\' ? "az.cmd" : "az";
        return Arrays.stream(environment.get("PATH").orElse("").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(file -> file.isAbsolute() && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new IOException("az is not on PATH"));
    }

    private static AccessToken parse(byte[] answer) throws IOException {
        String token = null;
        Instant expires = Instant.now().plus(LEAST_LIFE);
        try (JsonReader json = JsonProviders.createReader(answer)) {
            json.nextToken();
            while (json.nextToken() == JsonToken.FIELD_NAME) {
                String field = json.getFieldName();
                json.nextToken();
                switch (field) {
                    case "accessToken" -> token = json.getString();
                    case "expires_on" -> expires = Instant.ofEpochSecond(json.getLong());
                    default -> json.skipChildren();
                }
            }
        }
        if (token == null) {
            throw new IOException("no token");
        }
        return new AccessToken(token, expires.atOffset(ZoneOffset.UTC));
    }
}
