/** A guard around the extension's stdio transport, which stops for good at a malformed line or a client that does not read. */
@NullMarked
package octa.mcp.stdio;

import org.jspecify.annotations.NullMarked;
