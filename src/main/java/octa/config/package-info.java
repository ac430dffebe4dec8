/**
 * Settings and the folder that they live in.
 * Nothing here reads the working directory, which may belong to a stranger.
 */
@NullMarked
package octa.config;

import org.jspecify.annotations.NullMarked;
