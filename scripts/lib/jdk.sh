# shellcheck shell=bash

# Reads the release file, since starting a JVM to ask would double octa's start-up time.
is_jdk_25() {
  local line
  [[ -x $1/bin/java && -x $1/bin/javac && -r $1/release ]] || return 1
  while read -r line; do
    [[ $line == 'JAVA_VERSION="25'[.\"-]* ]] && return 0
  done <"$1/release"
  return 1
}

# Exports JAVA_HOME as a JDK 25, or says how to get one.
find_jdk() {
  local home java
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/lib64/jvm/* /usr/java/* /opt/java/* /opt/*jdk* /usr/local/*jdk* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    "${HOME:-}"/{Library/Java/JavaVirtualMachines/*/Contents/Home,.sdkman/candidates/java/*,.jdks/*} \
    "${HOME:-}"/{.asdf,.local/share/mise}/installs/java/*; do
    if is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return 0
    fi
  done
  while read -r java; do
    home=$(readlink -f "$java") && home=${home%/bin/java}
    if is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return 0
    fi
  done < <(type -ap java)
  echo "octa: no JDK 25 found; install one (for example from https://adoptium.net) or point JAVA_HOME at it" >&2
  return 1
}
