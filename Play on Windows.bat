@echo off
rem Double-click this to play. Arguments go to voicegame.
setlocal
set status=2
if not exist "%~dp0scripts\setup.bat" (
  echo The game is still packed. Right-click the ZIP file, choose Extract All, and start it from the new folder.>&2
  goto finish
)
pushd "%~dp0"
call scripts\setup.bat play <nul 1>&2
set setup_status=%errorlevel%
popd
if not "%setup_status%"=="0" goto finish

"%~dp0.venv\Scripts\python.exe" -P -m voicegame %*
set status=%errorlevel%

:finish
rem After a double-click there are no arguments, and the window would close on the message.
if not "%status%"=="0" if "%~1"=="" pause 1>&2
exit /b %status%
