/**
 * WebDAV, on Sardine and its HTTP client: folders by {@code PROPFIND} at depth 1, files by {@code GET}.
 * Servers differ widely, so every answer is checked against what was asked.
 */
@NullMarked
package octa.backend.webdav;

import org.jspecify.annotations.NullMarked;
