/** What the user says may differ. The command line, MCP and a rules file all make the same {@link octa.data.rule.Rules}. */
@NullMarked
package octa.data.rule;

import org.jspecify.annotations.NullMarked;
