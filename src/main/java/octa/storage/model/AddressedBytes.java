package octa.storage.model;

/**
 * A handle that is made for each file. A large listing is kept on disk, where such a handle is saved as its address.
 * Any other handle stays in memory, so it should serve many files.
 */
public interface AddressedBytes extends Content.Bytes {
    /** What tells this handle from the others of its class in the same listing. */
    byte[] address();

    /** The handle of this class, in the same listing, that gave {@code address}. */
    Content.Bytes at(byte[] address);
}
