/**
 * Azure Blob Storage, as {@code az://container/prefix}.
 * The Azure SDK's types and exceptions stop here.
 */
@NullMarked
package octa.backend.azure;

import org.jspecify.annotations.NullMarked;
