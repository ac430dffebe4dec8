/**
 * A result for people. Each question builds one {@link octa.report.document.Document} from unescaped text, and a
 * renderer for the terminal, the page or JUnit lays it out, cuts its lists and escapes it.
 */
@NullMarked
package octa.report.document;

import org.jspecify.annotations.NullMarked;
