/**
 * The MCP server: one tool method for each engine, and a guard around the extension's stdio transport.
 * A tool turns its arguments into the same request that the command line makes.
 */
@NullMarked
package octa.mcp;

import org.jspecify.annotations.NullMarked;
