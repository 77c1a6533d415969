@echo off
rem Runs an installed Tracklight on Windows.
rem JAVA_HOME chooses the Java. TRACKLIGHT_OPTS adds JVM options, which win over the launcher's own.
setlocal DisableDelayedExpansion

for %%f in ("%~dp0..") do set "TRACKLIGHT_ROOT=%%~ff"
set "TRACKLIGHT_JAVA=java.exe"
if defined JAVA_HOME set "TRACKLIGHT_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if exist "%TRACKLIGHT_JAVA%" goto launch
if not defined JAVA_HOME for %%f in (java.exe) do if not "%%~$PATH:f"=="" goto launch
>&2 echo tracklight: "%TRACKLIGHT_JAVA%" was not found: install Java, 17 or later, or set JAVA_HOME to it
exit /b 1

:launch
"%TRACKLIGHT_JAVA%" "@%TRACKLIGHT_ROOT%\libexec\jvm.options" "-Dtracklight.launcher=%TRACKLIGHT_ROOT%\bin\tracklight.cmd" "-Dtracklight.shipped=%TRACKLIGHT_ROOT%\plugins" %TRACKLIGHT_OPTS% -cp "%TRACKLIGHT_ROOT%\lib\*" io.tracklight.cli.Main %*
exit /b %ERRORLEVEL%
