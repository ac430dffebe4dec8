package octa.backend.azure;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpPipelineCallContext;
import com.azure.core.http.HttpPipelinePosition;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.policy.HttpPipelineSyncPolicy;
import java.io.UncheckedIOException;
import java.util.Objects;
import octa.backend.http.HttpFailures;
import octa.backend.http.Transport;
import octa.storage.model.StorageException;
import octa.storage.model.StorageException.Code;

/** Turns an error status into a storage failure. The SDK would lose the status of one that is not XML, such as a gateway's. */
final class AzureRefusals extends HttpPipelineSyncPolicy {
    /** Outside the SDK's login, which must first get to answer a 401 that names another tenant. */
    @Override
    public HttpPipelinePosition getPipelinePosition() {
        return HttpPipelinePosition.PER_CALL;
    }

    @Override
    protected HttpResponse afterReceivedResponse(HttpPipelineCallContext context, HttpResponse answer) {
        if (Transport.hasContent(answer.getStatusCode())) {
            return answer;
        }
        try (answer) {
            throw new UncheckedIOException(failure(answer));
        }
    }

    private static StorageException failure(HttpResponse answer) {
        String code =
                Objects.requireNonNullElse(answer.getHeaderValue(HttpHeaderName.fromString("x-ms-error-code")), "");
        return switch (code) {
            case "ContainerNotFound" -> HttpFailures.noSuchBucket("container");
            case "AuthenticationFailed",
                    "InvalidAuthenticationInfo",
                    "NoAuthenticationInformation",
                    "PublicAccessNotPermitted" -> HttpFailures.loginRefused(code);
            // Azurite answers so to a wrong key, and Azure to an address that its firewall bars.
            case "AuthorizationFailure" ->
                new StorageException(
                        Code.LOGIN_REFUSED,
                        "the server refused the login (" + code
                                + "); check the credentials and the account's firewall");
            case "BlobArchived", "BlobBeingRehydrated" ->
                new StorageException(Code.ARCHIVED, "is in the archive tier; rehydrate it before it can be read");
            default ->
                HttpFailures.ofStatus(answer.getStatusCode(), code, answer.getHeaderValue(HttpHeaderName.RETRY_AFTER));
        };
    }
}
