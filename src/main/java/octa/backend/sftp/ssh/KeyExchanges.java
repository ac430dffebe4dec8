package octa.backend.sftp.ssh;

import java.util.List;
import java.util.stream.Stream;
import org.apache.sshd.client.ClientBuilder;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.kex.BuiltinDHFactories;
import org.apache.sshd.common.kex.KeyExchangeFactory;

/** Applies {@code KexAlgorithms}: a list that replaces the defaults, or changes them after {@code +}, {@code -} or {@code ^}. */
final class KeyExchanges {
    private KeyExchanges() {}

    /** Names that SSHD does not know are left out, so the result may be empty. */
    static List<KeyExchangeFactory> choose(String setting, List<KeyExchangeFactory> defaults) {
        List<String> patterns = List.of(setting.replaceFirst("^[-+^]", "").split(","));
        List<KeyExchangeFactory> supported =
                NamedFactory.setUpTransformedFactories(true, BuiltinDHFactories.VALUES, ClientBuilder.DH2KEX);
        Stream<String> usual = defaults.stream().map(KeyExchangeFactory::getName);
        Stream<String> named = patterns.stream()
                .flatMap(pattern -> supported.stream()
                        .map(KeyExchangeFactory::getName)
                        .filter(name -> Wildcards.matches(pattern, name)));
        Stream<String> chosen = switch (setting.isEmpty() ? '+' : setting.charAt(0)) {
            case '+' -> Stream.concat(usual, named);
            case '^' -> Stream.concat(named, usual);
            case '-' -> usual.filter(name -> !Wildcards.anyMatches(patterns, name));
            default -> named;
        };
        return chosen.distinct()
                .flatMap(name ->
                        supported.stream().filter(exchange -> exchange.getName().equals(name)))
                .toList();
    }
}
