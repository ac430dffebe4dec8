package octa.backend.azure;

import com.azure.core.credential.TokenCredential;
import com.azure.identity.AadCredentialBuilderBase;
import com.azure.identity.AzureAuthorityHosts;
import com.azure.identity.AzureCliCredentialBuilder;
import com.azure.identity.AzureDeveloperCliCredentialBuilder;
import com.azure.identity.AzurePowerShellCredentialBuilder;
import com.azure.identity.ChainedTokenCredentialBuilder;
import com.azure.identity.ClientCertificateCredentialBuilder;
import com.azure.identity.ClientSecretCredentialBuilder;
import com.azure.identity.ManagedIdentityCredentialBuilder;
import com.azure.identity.WorkloadIdentityCredentialBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import octa.backend.http.Transport;
import octa.config.Environment;
import octa.error.OctaException;
import octa.storage.connection.Connection;
import octa.storage.connection.WebAddress;

/**
 * Chooses one Entra ID identity. {@code DefaultAzureCredential} is not used: it probes the metadata address unasked, and
 * can go on from one identity to another.
 */
record AzureIdentities(Connection connection, Environment environment, Duration timeout) {
    private static final String CLIENT = "AZURE_CLIENT_ID";
    private static final String TENANT = "AZURE_TENANT_ID";
    private static final String CHOICE = "AZURE_TOKEN_CREDENTIALS";
    private static final String SECRET = "AZURE_CLIENT_SECRET";
    private static final String CERTIFICATE = "AZURE_CLIENT_CERTIFICATE_PATH";
    private static final String FEDERATED = "AZURE_FEDERATED_TOKEN_FILE";
    private static final String AUTHORITY = "AZURE_AUTHORITY_HOST";

    /** The identity that the connection names, if it names one. */
    Optional<TokenCredential> ofConnection() {
        Optional<String> client = connection.get(AzureBackend.CLIENT_ID);
        if (connection.flag(AzureBackend.MANAGED_IDENTITY)) {
            return Optional.of(managed(client));
        }
        return connection
                .get(AzureBackend.TENANT_ID)
                .map(tenant -> login(
                        principal(new ClientSecretCredentialBuilder(), tenant, client.orElseThrow())
                                .clientSecret(connection
                                        .secret(environment)
                                        .orElseThrow()
                                        .strip())
                                .build(),
                        "the service principal of connection " + connection.name()
                                + " got no token; check its tenant_id, client_id and secret"));
    }

    /** The values are the SDK's. Each rules out every other kind of identity. */
    TokenCredential ambient() {
        String chosen = environment.get(CHOICE).orElse("").strip();
        return switch (chosen.toLowerCase(Locale.ROOT)) {
            case "" ->
                principalWith(SECRET, CERTIFICATE, FEDERATED)
                        .orElseGet(() -> hostOffersIdentity() ? managed(environment.get(CLIENT)) : azLogin(azureCli()));
            case "prod" ->
                principalWith(SECRET, CERTIFICATE, FEDERATED).orElseGet(() -> managed(environment.get(CLIENT)));
            case "dev" ->
                azLogin(new ChainedTokenCredentialBuilder()
                        .addAll(List.of(azureCli(), powerShell(), developerCli()))
                        .build());
            case "environmentcredential" -> requiredPrincipal(chosen, SECRET, CERTIFICATE);
            case "workloadidentitycredential" -> requiredPrincipal(chosen, FEDERATED);
            case "managedidentitycredential" -> managed(environment.get(CLIENT));
            case "azureclicredential" -> azLogin(azureCli());
            case "azurepowershellcredential" ->
                login(powerShell(), "Azure PowerShell gave no token; run Connect-AzAccount");
            case "azuredeveloperclicredential" -> login(developerCli(), "azd gave no token; run azd auth login");
            default ->
                throw new OctaException(
                        CHOICE + " is '" + chosen + "', and octa takes only prod, dev, EnvironmentCredential,"
                                + " WorkloadIdentityCredential, ManagedIdentityCredential, AzureCliCredential,"
                                + " AzurePowerShellCredential or AzureDeveloperCliCredential");
        };
    }

    private TokenCredential requiredPrincipal(String chosen, String... variables) {
        return principalWith(variables)
                .orElseThrow(() -> new OctaException(
                        CHOICE + " is " + chosen + ", which needs " + String.join(" or ", variables)));
    }

    /** The principal whose proof is in the first of these variables that is set. */
    private Optional<TokenCredential> principalWith(String... variables) {
        for (String variable : variables) {
            Optional<String> proof = environment.get(variable);
            if (proof.isPresent()) {
                return Optional.of(login(
                        ambientPrincipal(variable, proof.get()),
                        "the service principal got no token; check " + TENANT + ", " + CLIENT + " and " + variable));
            }
        }
        return Optional.empty();
    }

    private TokenCredential ambientPrincipal(String variable, String proof) {
        String tenant = required(TENANT, variable);
        String client = required(CLIENT, variable);
        return switch (variable) {
            case SECRET ->
                principal(new ClientSecretCredentialBuilder(), tenant, client)
                        .clientSecret(proof)
                        .build();
            case CERTIFICATE ->
                principal(new ClientCertificateCredentialBuilder(), tenant, client)
                        .pfxCertificate(proof)
                        .clientCertificatePassword(environment
                                .get("AZURE_CLIENT_CERTIFICATE_PASSWORD")
                                .orElse(null))
                        .sendCertificateChain(environment
                                .get("AZURE_CLIENT_SEND_CERTIFICATE_CHAIN")
                                .orElse("")
                                .matches("(?i)true|1"))
                        .build();
            default ->
                principal(new WorkloadIdentityCredentialBuilder(), tenant, client)
                        .tokenFilePath(proof)
                        .build();
        };
    }

    private <B extends AadCredentialBuilderBase<B>> B principal(B builder, String tenant, String client) {
        WebAddress authority =
                WebAddress.server(AUTHORITY, environment.get(AUTHORITY).orElse(AzureAuthorityHosts.AZURE_PUBLIC_CLOUD));
        if (!authority.secure()) {
            throw new OctaException(AUTHORITY + " must be an https:// URL");
        }
        if (!tenant.matches("[A-Za-z0-9.-]+")) {
            throw new OctaException("an Azure tenant's ID has only letters, digits, '.' and '-'");
        }
        List<String> caFiles = connection.get(Connection.Key.CA_FILE).stream().toList();
        return builder.tenantId(tenant)
                .clientId(client)
                .authorityHost(authority.toString())
                // Discovery asks the public cloud about any other authority, which a private cloud may not reach.
                .disableInstanceDiscovery()
                .additionallyAllowedTenants(allowedTenants())
                .pipeline(EntraToken.pipeline(
                        PacedClient.to(authority, Transport.forLogins(caFiles, environment, timeout))));
    }

    /** App Service, Functions, Container Apps, Cloud Shell and pod identity set these. A virtual machine sets none. */
    private boolean hostOffersIdentity() {
        return (isSet("IDENTITY_ENDPOINT") && isSet("IDENTITY_HEADER"))
                || isSet("MSI_ENDPOINT")
                || isSet("AZURE_POD_IDENTITY_AUTHORITY_HOST");
    }

    private TokenCredential managed(Optional<String> client) {
        // The endpoint is local to the machine, so no proxy variable applies.
        Transport direct = Transport.forLogins(List.of(), new Environment(Map.of()), timeout);
        return login(
                new ManagedIdentityCredentialBuilder()
                        .clientId(client.orElse(null))
                        .pipeline(EntraToken.pipeline(
                                PacedClient.to(WebAddress.server("the identity endpoint", "http://localhost"), direct)))
                        .build(),
                "the managed identity got no token; check that this machine has one, and its client ID");
    }

    private TokenCredential azureCli() {
        return new AzureCliCredentialBuilder()
                .additionallyAllowedTenants(allowedTenants())
                .build();
    }

    private TokenCredential powerShell() {
        return new AzurePowerShellCredentialBuilder()
                .additionallyAllowedTenants(allowedTenants())
                .build();
    }

    private TokenCredential developerCli() {
        return new AzureDeveloperCliCredentialBuilder()
                .additionallyAllowedTenants(allowedTenants())
                .build();
    }

    private TokenCredential azLogin(TokenCredential tool) {
        return login(
                tool,
                "no Azure credentials were found; run az login, or set AZURE_STORAGE_KEY or AZURE_STORAGE_SAS_TOKEN"
                        + " (for a managed identity, AZURE_TOKEN_CREDENTIALS=ManagedIdentityCredential)");
    }

    private List<String> allowedTenants() {
        return List.of(environment
                .get("AZURE_ADDITIONALLY_ALLOWED_TENANTS")
                .orElse("*")
                .split(";", -1));
    }

    private TokenCredential login(TokenCredential identity, String failure) {
        return new EntraToken(identity, timeout, failure);
    }

    private String required(String variable, String by) {
        return environment
                .get(variable)
                .orElseThrow(() -> new OctaException(by + " is set, but " + variable + " is not"));
    }

    private boolean isSet(String variable) {
        return environment.get(variable).isPresent();
    }
}
