package octa.content;

import octa.storage.Entry;
import octa.storage.Folder;

/** A listed file and the folder to read it through. */
public record Source(Folder folder, Entry entry) {}
