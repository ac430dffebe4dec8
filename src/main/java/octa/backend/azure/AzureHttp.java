package octa.backend.azure;

import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeader;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import octa.backend.http.HttpFailures;
import octa.backend.http.Transport;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Carries the SDK's requests, none of which has a body, over the HTTP stack that the other stores use. */
record AzureHttp(Transport transport) implements HttpClient {
    @Override
    public Mono<HttpResponse> send(HttpRequest request) {
        return Mono.fromCallable(() -> sendSync(request, Context.NONE));
    }

    @Override
    public HttpResponse sendSync(HttpRequest request, Context context) {
        try {
            HttpURLConnection connection = transport.open(request.getUrl());
            connection.setRequestMethod(request.getHttpMethod().name());
            for (HttpHeader header : request.getHeaders()) {
                connection.setRequestProperty(header.getName(), header.getValue());
            }
            // The SDK would lose the status of a refusal that is not XML, such as a gateway's.
            if (!Transport.hasContent(connection.getResponseCode())) {
                Transport.body(connection).close();
                throw refusal(connection);
            }
            return new Answer(request, connection);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static StorageException refusal(HttpURLConnection answer) throws IOException {
        String code = Objects.requireNonNullElse(answer.getHeaderField("x-ms-error-code"), "");
        return switch (code) {
            case "ContainerNotFound" -> HttpFailures.noSuchBucket("container");
            case "AuthenticationFailed",
                    "InvalidAuthenticationInfo",
                    "NoAuthenticationInformation",
                    "PublicAccessNotPermitted" -> HttpFailures.loginRefused(code);
            // What a wrong key gets from Azurite, and a firewall's answer from Azure.
            case "AuthorizationFailure" ->
                new StorageException(
                        Code.LOGIN_REFUSED,
                        "the server refused the login (" + code
                                + "); check the credentials and the account's firewall");
            case "BlobArchived", "BlobBeingRehydrated" ->
                new StorageException(Code.ARCHIVED, "is in the archive tier; rehydrate it before it can be read");
            default -> HttpFailures.ofStatus(answer.getResponseCode(), code);
        };
    }

    private static final class Answer extends HttpResponse {
        private final int status;
        private final HttpHeaders headers = new HttpHeaders();
        private final InputStream body;
        private byte @Nullable [] buffered;

        Answer(HttpRequest request, HttpURLConnection connection) throws IOException {
            super(request);
            status = connection.getResponseCode();
            connection.getHeaderFields().forEach((name, values) -> {
                if (name != null) {
                    headers.set(HttpHeaderName.fromString(name), values);
                }
            });
            body = connection.getInputStream();
        }

        @Override
        public int getStatusCode() {
            return status;
        }

        @Override
        @Deprecated
        public @Nullable String getHeaderValue(String name) {
            return headers.getValue(HttpHeaderName.fromString(name));
        }

        @Override
        public HttpHeaders getHeaders() {
            return headers;
        }

        @Override
        public InputStream getBodyAsInputStreamSync() {
            return body;
        }

        @Override
        public BinaryData getBodyAsBinaryData() {
            return BinaryData.fromBytes(bytes());
        }

        @Override
        public Flux<ByteBuffer> getBody() {
            return getBodyAsByteArray().map(ByteBuffer::wrap).flux();
        }

        @Override
        public Mono<byte[]> getBodyAsByteArray() {
            return Mono.fromCallable(this::bytes);
        }

        @Override
        public Mono<String> getBodyAsString() {
            return getBodyAsString(StandardCharsets.UTF_8);
        }

        @Override
        public Mono<String> getBodyAsString(Charset charset) {
            return getBodyAsByteArray().map(bytes -> new String(bytes, charset));
        }

        private byte[] bytes() {
            if (buffered == null) {
                try (body) {
                    buffered = body.readAllBytes();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return buffered;
        }

        @Override
        public void close() {
            try {
                body.close();
            } catch (IOException ignored) {
                // Only the connection is lost.
            }
        }
    }
}
