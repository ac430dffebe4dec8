package octa.content;

import octa.storage.Folder;
import octa.storage.model.Entry;

/** A listed file and the folder to read it through. */
public record Source(Folder folder, Entry entry) {}
