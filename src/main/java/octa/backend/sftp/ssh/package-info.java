/** Finding an SSH server, checking its host key and logging in, as OpenSSH's client does. */
@NullMarked
package octa.backend.sftp.ssh;

import org.jspecify.annotations.NullMarked;
