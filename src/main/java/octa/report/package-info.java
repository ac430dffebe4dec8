/**
 * A result as a table for people, as rows for programs, as a payload, or as a page.
 * Every writer here keeps users' text as text.
 */
@NullMarked
package octa.report;

import org.jspecify.annotations.NullMarked;
