@echo off
rem What setup.sh is to the other systems: makes .venv hold the lock file named. Call it in the project's folder.
setlocal
set "cure=Check the internet connection, or install Python 3.13 for x64 (64-bit) from python.org, then try again."
call :find_python
if defined python goto set_up

echo This computer has no Python 3.11 to 3.14 for x64, so I am fetching one for the game alone ...
if exist .python\fetching rmdir /s /q .python\fetching
mkdir .python\fetching
if not exist .python\fetching goto read_only
for /f "tokens=1-3" %%a in (requirements\standalone-python) do if "%%a"=="Windows" set "sha256=%%b"
for /f "tokens=1-3" %%a in (requirements\standalone-python) do if "%%a"=="Windows" set "address=%%c"
set "archive=.python\fetching\python.tar.gz"
call curl --fail --silent --show-error --location --retry 5 --output %archive% %address%
if not "%errorlevel%"=="0" goto not_downloaded

rem Nothing is unpacked unless its checksum matches.
call certutil -hashfile %archive% SHA256 >.python\fetching\checksum
set "matches="
for /f "delims=" %%h in (.python\fetching\checksum) do if /i "%%h"=="%sha256%" set "matches=yes"
if not defined matches goto wrong_checksum
call tar -xzf %archive% -C .python\fetching
if not "%errorlevel%"=="0" goto not_unpacked
if exist .python\python rmdir /s /q .python\python
move .python\fetching\python .python\python >nul
rmdir /s /q .python\fetching
call :find_python
if defined python goto set_up
echo The Python that I fetched does not run here; install Python 3.13 for x64 from python.org, then try again.
exit /b 2

:set_up
call %python% -E -m scripts.launch %1
exit /b %errorlevel%

:not_downloaded
echo Downloading Python failed. %cure%
exit /b 2

:wrong_checksum
echo The download of Python does not match its checksum, so it was not used. %cure%
exit /b 2

:not_unpacked
echo Python could not be unpacked; free some disk space, then try again.
exit /b 2

:read_only
echo The game's folder cannot be written to; move it to your home folder, then try again.
exit /b 2

:find_python
set "python="
for %%p in ("python" "py -3.13" "py -3.12" "py -3.11" "py -3.14" ".python\python\python") do call :try %%p
exit /b 0

:try
if defined python exit /b 0
call %~1 -I scripts\launch\supported.py >nul 2>nul
if "%errorlevel%"=="0" set "python=%~1"
exit /b 0
