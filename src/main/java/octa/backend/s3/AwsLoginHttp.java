package octa.backend.s3;

import io.quarkus.runtime.annotations.RegisterForReflection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import octa.backend.http.Transport;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.SdkHttpService;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.utils.AttributeMap;

/**
 * Gives octa's certificates, proxy and timeout to the STS, SSO and sign-in clients. The SDK builds those itself while it
 * looks for credentials, and its default HTTP service is the only way into them.
 */
@RegisterForReflection
public final class AwsLoginHttp implements SdkHttpService {
    private static final ScopedValue<Transport> TRANSPORT = ScopedValue.newInstance();

    /** Any client that the SDK builds during {@code login} uses {@code transport}. */
    static <T> T using(Transport transport, Supplier<T> login) {
        System.setProperty(SdkSystemSetting.SYNC_HTTP_SERVICE_IMPL.property(), AwsLoginHttp.class.getName());
        return ScopedValue.where(TRANSPORT, transport).call(login::get);
    }

    @Override
    public SdkHttpClient.Builder<?> createHttpClientBuilder() {
        return TRANSPORT.isBound() ? new Over(TRANSPORT.get()) : UrlConnectionHttpClient.builder();
    }

    /** Builds the SDK's HTTP client on a transport. */
    record Over(Transport transport) implements SdkHttpClient.Builder<Over> {
        @Override
        public SdkHttpClient buildWithDefaults(AttributeMap unused) {
            return UrlConnectionHttpClient.create(url -> {
                try {
                    return transport.open(url.toURL());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }
    }
}
