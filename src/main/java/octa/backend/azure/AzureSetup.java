package octa.backend.azure;

import com.azure.core.credential.AzureSasCredential;
import com.azure.core.credential.TokenCredential;
import com.azure.core.util.logging.ClientLogger;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.BlobUrlParts;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.common.implementation.connectionstring.StorageConnectionString;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import octa.backend.bucket.Bucket;
import octa.backend.http.Transport;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;

/** Account, server and credentials: each from the connection, else the environment, else an Entra ID identity. */
final class AzureSetup {
    private static final String CONNECTION_STRING = "AZURE_STORAGE_CONNECTION_STRING";
    private static final String ACCOUNT = "AZURE_STORAGE_ACCOUNT";
    private static final Pattern SIGNATURE = Pattern.compile("sig=[^=]");

    private final Connection connection;
    private final Environment environment;
    private final Duration timeout;
    private final BlobServiceClientBuilder builder = new BlobServiceClientBuilder();

    AzureSetup(Connection connection, Environment environment, Duration timeout) {
        this.connection = connection;
        this.environment = environment;
        this.timeout = timeout;
    }

    Bucket container(String name) {
        WebAddress account = configure();
        Transport transport = Transport.to(account, connection.get(Connection.Key.CA_FILE), environment, timeout);
        BlobContainerClient client = builder.httpClient(PacedClient.to(account, transport))
                .addPolicy(new AzureRefusals())
                .retryOptions(new RequestRetryOptions(RetryPolicyType.FIXED, 1, (Duration) null, null, null, null))
                .buildClient()
                .getBlobContainerClient(name);
        return new AzureContainer(client, WebAddress.server("the Azure endpoint", client.getAccountUrl() + "/" + name));
    }

    /** Returns the account's address. */
    private WebAddress configure() {
        Optional<WebAddress> endpoint = WebAddress.endpoint(connection);
        Optional<String> own = connection.get(AzureBackend.ACCOUNT).or(() -> endpoint.map(AzureSetup::accountOf));
        boolean anonymous = connection.flag(Connection.Key.ANONYMOUS);
        Optional<String> secret = anonymous ? Optional.empty() : connection.secret(environment);
        var identities = new AzureIdentities(connection, environment, timeout);
        Optional<TokenCredential> identity = identities.ofConnection();
        // One account's ambient credentials are not offered to another.
        Optional<String> connectionString = environment
                .get(CONNECTION_STRING)
                .filter(text -> !anonymous
                        && secret.isEmpty()
                        && identity.isEmpty()
                        && (own.isEmpty() || own.equals(part(text, "AccountName"))));
        if (connectionString.isPresent()) {
            WebAddress named = useConnectionString(connectionString.get().strip());
            endpoint.ifPresent(server -> builder.endpoint(server.toString()));
            return endpoint.orElse(named);
        }
        String account = own.or(() -> environment.get(ACCOUNT))
                .orElseThrow(() -> new OctaException("no Azure account is named; set " + CONNECTION_STRING + " or "
                        + ACCOUNT + ", or save a connection with account=NAME"));
        WebAddress server = endpoint.orElseGet(() -> publicEndpoint(account));
        builder.endpoint(server.toString());
        if (identity.isPresent()) {
            useToken(identity::get, server);
        } else if (secret.isPresent()) {
            String source = "the secret of connection " + connection.name();
            // A key may end in "sig==", and a SAS has more after "sig=" than padding.
            if (SIGNATURE.matcher(secret.get().strip()).find()) {
                useSignature(source, secret.get());
            } else {
                useKey(source, account, secret.get());
            }
        } else if (!anonymous) {
            useAmbient(account, server, identities);
        }
        return server;
    }

    private void useAmbient(String account, WebAddress server, AzureIdentities identities) {
        boolean sameAccount = environment.get(ACCOUNT).orElse(account).equals(account);
        Optional<String> key = environment.get("AZURE_STORAGE_KEY");
        Optional<String> signature = environment.get("AZURE_STORAGE_SAS_TOKEN");
        if (sameAccount && key.isPresent()) {
            useKey("AZURE_STORAGE_KEY", account, key.get());
        } else if (sameAccount && signature.isPresent()) {
            useSignature("AZURE_STORAGE_SAS_TOKEN", signature.get());
        } else {
            useToken(identities::ambient, server);
        }
    }

    private void useToken(Supplier<TokenCredential> identity, WebAddress server) {
        if (!server.secure()) {
            throw new OctaException("connection " + connection.name()
                    + ": an Entra ID token is not sent over plain HTTP; give it a key or SAS with --secret-env");
        }
        builder.credential(identity.get());
    }

    private WebAddress useConnectionString(String text) {
        part(text, "AccountKey").ifPresent(key -> checkKey("the AccountKey in " + CONNECTION_STRING, key));
        try {
            builder.connectionString(text);
            String url = StorageConnectionString.create(text, new ClientLogger(AzureSetup.class))
                    .getBlobEndpoint()
                    .getPrimaryUri();
            return WebAddress.server(CONNECTION_STRING, url);
        } catch (RuntimeException e) {
            throw new OctaException(CONNECTION_STRING + " is not a connection string for blob storage");
        }
    }

    private void useKey(String source, String account, String key) {
        checkKey(source, key.strip());
        builder.credential(new StorageSharedKeyCredential(account, key.strip()));
    }

    private static void checkKey(String source, String key) {
        try {
            if (Base64.getDecoder().decode(key).length == 0) {
                throw new IllegalArgumentException();
            }
        } catch (IllegalArgumentException e) {
            throw new OctaException(source + " is not an Azure account key, which is Base64");
        }
    }

    private void useSignature(String source, String signature) {
        if (!signature.strip().matches("\\??\\w+=[!-~&&[^#?]]+")) {
            throw new OctaException(source + " is not a SAS token, which is the part of a SAS URL after the '?'");
        }
        builder.credential(new AzureSasCredential(signature.strip()));
    }

    private static WebAddress publicEndpoint(String account) {
        if (!account.matches("[A-Za-z0-9]{3,24}")) {
            throw new OctaException("the name of an Azure account is 3 to 24 letters and digits");
        }
        return WebAddress.server(ACCOUNT, "https://" + account + ".blob.core.windows.net");
    }

    private static String accountOf(WebAddress endpoint) {
        return BlobUrlParts.parse(endpoint.toString()).getAccountName();
    }

    private static Optional<String> part(String connectionString, String name) {
        Matcher part = Pattern.compile("(?i)(?:^|;)\\s*" + name + "=([^;]*)").matcher(connectionString);
        return part.find() ? Optional.of(part.group(1).strip()) : Optional.empty();
    }
}
