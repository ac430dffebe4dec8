/** Files that stand for a folder in a comparison. Each kind is a {@link octa.manifest.ManifestFormat} bean in a subpackage. */
@NullMarked
package octa.manifest;

import org.jspecify.annotations.NullMarked;
