package octa.backend.gcs;

import com.google.auth.Credentials;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Hides what the credentials are from the client, which would otherwise copy them and fetch a token of its own. */
final class SharedToken extends Credentials {
    private static final long serialVersionUID = 1L;

    private final Credentials credentials;

    SharedToken(Credentials credentials) {
        this.credentials = credentials;
    }

    @Override
    public String getAuthenticationType() {
        return credentials.getAuthenticationType();
    }

    @Override
    public Map<String, List<String>> getRequestMetadata(@Nullable URI uri) throws IOException {
        return credentials.getRequestMetadata(uri);
    }

    @Override
    public boolean hasRequestMetadata() {
        return true;
    }

    @Override
    public boolean hasRequestMetadataOnly() {
        return true;
    }

    @Override
    public void refresh() throws IOException {
        credentials.refresh();
    }
}
