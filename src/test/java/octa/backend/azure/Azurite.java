package octa.backend.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import octa.storage.connection.Connection;
import octa.testing.Access;
import octa.testing.Containers;
import octa.testing.Once;
import octa.testing.Processes;
import octa.testing.TestServer;
import octa.testing.Tools;
import org.testcontainers.containers.GenericContainer;

/** Microsoft's emulator of Azure Blob Storage. */
public final class Azurite implements TestServer {
    public static final String CONTAINER = "exports";
    public static final String ACCOUNT = "octatest";
    public static final String KEY = key("the key of the test account, 32b");

    private static final Once<Azurite> SHARED = new Once<>(() -> new Azurite(start()));

    private final InetSocketAddress address;
    private final BlobContainerClient client;

    private Azurite(InetSocketAddress address) {
        this.address = address;
        this.client = new BlobServiceClientBuilder()
                .connectionString(connectionString(address))
                .buildClient()
                .createBlobContainer(CONTAINER);
    }

    public static Azurite shared() {
        return SHARED.get();
    }

    private static InetSocketAddress start() throws IOException, InterruptedException {
        Map<String, String> variables = Map.of("AZURITE_ACCOUNTS", ACCOUNT + ":" + KEY);
        String options =
                "--disableTelemetry --skipApiVersionCheck --disableProductStyleUrl --inMemoryPersistence --silent";
        if (Containers.available()) {
            var container = new GenericContainer<>("mcr.microsoft.com/azure-storage/azurite:3.35.0");
            container.withEnv(variables).withCommand("azurite-blob --blobHost 0.0.0.0 " + options);
            return Containers.start(container, 10_000);
        }
        InetSocketAddress address = Processes.freeAddress();
        List<String> command = new ArrayList<>(List.of(
                Tools.program("node", "install Node.js").toString(),
                Tools.nodeModule("azurite").resolve("dist/src/blob/main.js").toString(),
                "--blobHost",
                address.getHostString(),
                "--blobPort",
                Integer.toString(address.getPort())));
        command.addAll(List.of(options.split(" ")));
        Processes.start(Processes.scratchFolder("azurite"), address, variables, command);
        return address;
    }

    private static String key(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    public static String endpoint(InetSocketAddress via) {
        return Access.httpUrl(via) + "/" + ACCOUNT;
    }

    private static String connectionString(InetSocketAddress via) {
        return "DefaultEndpointsProtocol=http;AccountName=" + ACCOUNT + ";AccountKey=" + KEY + ";BlobEndpoint="
                + endpoint(via);
    }

    /** A token to list and read the container, and nothing more. */
    public String sas() {
        return client.generateSas(new BlobServiceSasSignatureValues(
                OffsetDateTime.now(ZoneOffset.UTC).plusHours(1), BlobContainerSasPermission.parse("rl")));
    }

    @Override
    public void put(String path, byte[] content) {
        put(path, content, Map.of());
    }

    public void put(String path, byte[] content, Map<String, String> metadata) {
        client.getBlobClient(path)
                .getBlockBlobClient()
                .uploadWithResponse(
                        new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(content)).setMetadata(metadata),
                        null,
                        null);
    }

    /** As a block list, for which the service records no MD5. */
    public void putWithoutChecksum(String path, byte[] content) {
        var blob = client.getBlobClient(path).getBlockBlobClient();
        blob.stageBlock(key("block"), BinaryData.fromBytes(content));
        blob.commitBlockList(List.of(key("block")));
    }

    public void archive(String path) {
        client.getBlobClient(path).setAccessTier(AccessTier.ARCHIVE);
    }

    @Override
    public void makeFolder(String path) {
        put(path + "/", new byte[0]);
    }

    @Override
    public void delete(String path) {
        client.getBlobClient(path).delete();
    }

    @Override
    public InetSocketAddress address() {
        return address;
    }

    @Override
    public Access access(InetSocketAddress via) {
        return saved(via, KEY);
    }

    @Override
    public Optional<Access> wrongLogin() {
        return Optional.of(saved(address, key("not the key of the test account")));
    }

    public static Access saved(InetSocketAddress via, String secret) {
        var connection = new Connection(
                "azure",
                "azurite",
                Map.of(
                        Connection.Key.BUCKET,
                        CONTAINER,
                        AzureBackend.ACCOUNT,
                        ACCOUNT,
                        Connection.Key.ENDPOINT,
                        endpoint(via),
                        Connection.Key.ALLOW_HTTP,
                        "true",
                        Connection.Key.SECRET_ENV,
                        "AZURITE_SECRET"));
        return new Access("az://" + CONTAINER, List.of(connection), Map.of("AZURITE_SECRET", secret), List.of(secret));
    }

    @Override
    public Optional<Access> ambient(InetSocketAddress via) {
        return Optional.of(new Access(
                "az://" + CONTAINER,
                List.of(),
                Map.of("AZURE_STORAGE_CONNECTION_STRING", connectionString(via)),
                List.of(KEY)));
    }
}
