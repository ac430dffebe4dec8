# shellcheck shell=bash

# Sets jvm_options. The start-up cache is trained with the same ones, or the JVM would not use it.
set_jvm_options() {
  # The JVM announces its own variables on stderr, so their options are passed as arguments instead.
  read -r -d '' -a user_options \
    <<<"${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-} ${_JAVA_OPTIONS:-} ${OCTA_JAVA_OPTS:-}" || true
  unset JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS _JAVA_OPTIONS
  jvm_options=(
    -Xlog:disable -XX:-PrintWarnings -XX:-UsePerfData -XX:+DisplayVMOutputToStderr
    --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED
  )
  # A small young generation and a heap that grows only as needed keep resident memory near what is live.
  [[ ${user_options[*]:-} == *-XX:+Use*GC* ]] || jvm_options+=(-XX:+UseSerialGC)
  [[ ${user_options[*]:-} == *-Xm[xsn]* ]] || jvm_options+=(-Xms96m -Xmn32m -XX:MaxRAMPercentage=75 -XX:+UseCompressedOops)
  [[ $OSTYPE != linux* ]] || jvm_options+=(-XX:+UseTransparentHugePages)
  # With less inlining the optimising compiler takes half the processor time, which a short run on few cores needs.
  jvm_options+=(-XX:InlineSmallCode=600 -XX:FreqInlineSize=100 -XX:MaxInlineLevel=9)
  # AES-GCM runs on the processor's own instructions only once it is optimised, which would otherwise take some 200 MB.
  jvm_options+=(-XX:CompileCommand=quiet)
  local cipher
  for cipher in GHASH GCTR CounterMode; do
    jvm_options+=("-XX:CompileCommand=CompileThresholdScaling,com.sun.crypto.provider.$cipher::*,0.02")
  done
  # Without -DisplayVMOutput the JVM announces the directives.
  local directives=${BASH_SOURCE[0]%/*}/jit.json
  [[ ! -r $directives ]] ||
    jvm_options+=(-XX:+UnlockDiagnosticVMOptions "-XX:CompilerDirectivesFile=$directives" -XX:-DisplayVMOutput)
  jvm_options+=(${user_options[@]+"${user_options[@]}"})

  # Java reads file names in the locale's encoding, and nothing else overrides that.
  export LC_ALL=C.UTF-8
  [[ $OSTYPE != darwin* ]] || LC_ALL=en_US.UTF-8
}

# launch JAVA APP_FOLDER ARGUMENT...
launch() {
  local java=$1 app=$2 cache=local failure
  shift 2
  set_jvm_options
  [[ $* == *--compare-data* ]] && cache=rows
  [[ $* == *s3://* ]] && cache=s3
  [[ $* == *@(az|gs|sftp|dav|davs)://* ]] && cache=remote
  # A missing, stale or unreadable cache costs only speed.
  [[ -n ${OCTA_NO_CACHE:-} || ${user_options[*]:-} == *-@(XX:AOT|XX:Shared)* ]] ||
    jvm_options+=("-XX:SharedArchiveFile=$app/$cache.jsa")
  # A JVM that cannot start exits with 1, which would read as "the folders differ".
  if [[ -n ${user_options[*]:-} ]] &&
    ! failure=$("$java" "${jvm_options[@]}" -XX:+DisplayVMOutput --dry-run -jar "$app/octa-runner.jar" 2>&1 </dev/null); then
    echo "octa: Java does not start with the options in OCTA_JAVA_OPTS or JAVA_TOOL_OPTIONS: ${failure//$'\n'/ }" >&2
    exit 2
  fi
  shopt -s execfail
  exec "$java" "${jvm_options[@]}" -jar "$app/octa-runner.jar" "$@"
  exit 2
}
