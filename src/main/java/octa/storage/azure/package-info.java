/**
 * Azure Blob Storage, as {@code az://container/prefix}.
 * The Azure SDK's types and exceptions stop here.
 */
@NullMarked
package octa.storage.azure;

import org.jspecify.annotations.NullMarked;
