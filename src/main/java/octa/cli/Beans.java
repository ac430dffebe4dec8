package octa.cli;

/** The application's beans. Quarkus boots while the arguments are parsed, so the first look-up may wait for it. */
public interface Beans {
    <T> T get(Class<T> type);
}
