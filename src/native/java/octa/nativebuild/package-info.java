/** Steps that Quarkus runs while it prepares the native image. They are compiled only by the native profile. */
@NullMarked
package octa.nativebuild;

import org.jspecify.annotations.NullMarked;
