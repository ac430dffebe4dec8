/**
 * SFTP, on Apache MINA SSHD: logins, host keys and {@code ~/.ssh/config} as OpenSSH has them.
 * Every request is pipelined, so that many files share a few connections and none waits for another.
 */
@NullMarked
package octa.backend.sftp;

import org.jspecify.annotations.NullMarked;
