@echo off
rem Runs octa from an unpacked Windows archive, with the Java runtime that came with it.
setlocal
set "OCTA_LIB=%~dp0..\lib"
if not exist "%OCTA_LIB%\runtime\bin\java.exe" (
  echo octa: this archive has no Windows runtime; use the one built for Windows 1>&2
  exit /b 2
)
"%OCTA_LIB%\runtime\bin\java.exe" -Xlog:disable -XX:-PrintWarnings -XX:-UsePerfData -XX:+DisplayVMOutputToStderr ^
  --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:MaxRAMPercentage=75 ^
  -XX:+UnlockDiagnosticVMOptions "-XX:CompilerDirectivesFile=%OCTA_LIB%\jit.json" -XX:-DisplayVMOutput ^
  %OCTA_JAVA_OPTS% -jar "%OCTA_LIB%\app\octa-runner.jar" %*
exit /b %ERRORLEVEL%
