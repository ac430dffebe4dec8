/** Where a database is, and how to log in to it. */
@NullMarked
package octa.database.login;

import org.jspecify.annotations.NullMarked;
