package octa.backend.azure;

import com.azure.core.credential.AccessToken;
import com.azure.core.credential.TokenCredential;
import com.azure.core.credential.TokenRequestContext;
import com.azure.core.http.HttpClient;
import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpPipeline;
import com.azure.core.http.HttpPipelineBuilder;
import com.azure.core.http.HttpPipelineCallContext;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.HttpPipelineSyncPolicy;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Objects;
import octa.backend.http.HttpFailures;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Gets an identity's token for storage within a time limit, or fails with {@code failure}. */
record EntraToken(TokenCredential identity, Duration timeout, String failure) implements TokenCredential {
    /** It is fixed, since a server's challenge could otherwise ask for a token to another service. */
    private static final String STORAGE = "https://storage.azure.com/.default";

    /** For token requests. It makes one attempt, and tells an outage from a refused login. */
    static HttpPipeline pipeline(HttpClient client) {
        var outages = new HttpPipelineSyncPolicy() {
            @Override
            protected HttpResponse afterReceivedResponse(HttpPipelineCallContext context, HttpResponse answer) {
                int status = answer.getStatusCode();
                if (status != 429 && status < 500) {
                    return answer;
                }
                try (answer) {
                    throw new UncheckedIOException(
                            HttpFailures.ofStatus(status, null, answer.getHeaderValue(HttpHeaderName.RETRY_AFTER)));
                }
            }
        };
        return new HttpPipelineBuilder().httpClient(client).policies(outages).build();
    }

    @Override
    public Mono<AccessToken> getToken(TokenRequestContext request) {
        return Mono.fromCallable(() -> getTokenSync(request));
    }

    @Override
    public AccessToken getTokenSync(TokenRequestContext request) {
        var forStorage = new TokenRequestContext().addScopes(STORAGE).setTenantId(request.getTenantId());
        try {
            // The SDK waits for az without a limit.
            return Objects.requireNonNull(Mono.defer(() -> identity.getToken(forStorage))
                    .subscribeOn(Schedulers.boundedElastic())
                    .timeout(timeout.multipliedBy(2), Mono.error(SocketTimeoutException::new))
                    .block());
        } catch (RuntimeException e) {
            throw new UncheckedIOException(HttpFailures.ofLogin(e, failure));
        }
    }
}
