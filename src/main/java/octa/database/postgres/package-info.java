/** PostgreSQL's logins, catalog and types. */
@NullMarked
package octa.database.postgres;

import org.jspecify.annotations.NullMarked;
