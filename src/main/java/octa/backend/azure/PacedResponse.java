package octa.backend.azure;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpHeaders;
import com.azure.core.http.HttpResponse;
import com.azure.core.util.BinaryData;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import octa.backend.http.PacedStream;
import octa.backend.http.Watchdog;
import octa.storage.io.BulkStream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** An answer whose body fails if it stalls or drips. */
final class PacedResponse extends HttpResponse {
    private final HttpResponse response;
    private final InputStream body;
    private byte @Nullable [] buffered;

    PacedResponse(HttpResponse response, Duration timeout) {
        super(response.getRequest());
        this.response = response;
        InputStream unlimited = response.getBodyAsBinaryData().toStream();
        var watched = new BulkStream() {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                return Watchdog.limit(timeout, unlimited, () -> unlimited.read(buffer, offset, length));
            }
        };
        this.body = new PacedStream(watched, timeout);
    }

    @Override
    public int getStatusCode() {
        return response.getStatusCode();
    }

    @Override
    @Deprecated
    public @Nullable String getHeaderValue(String name) {
        return response.getHeaderValue(HttpHeaderName.fromString(name));
    }

    @Override
    public HttpHeaders getHeaders() {
        return response.getHeaders();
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
            try (response) {
                buffered = body.readAllBytes();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return buffered;
    }

    @Override
    public void close() {
        response.close();
    }
}
