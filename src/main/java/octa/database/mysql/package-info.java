/** The logins, catalog and types of MySQL and MariaDB. */
@NullMarked
package octa.database.mysql;

import org.jspecify.annotations.NullMarked;
