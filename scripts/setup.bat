@echo off
rem What setup.sh is to the other systems: makes .venv hold the lock file named. Call it in the project's folder.
setlocal
set "cure=Check the internet connection, or install Python 3.13 for x64 (64-bit) from python.org, then try again."
call :find_python
if defined python goto set_up

echo This computer has no Python 3.11 to 3.14 for x64, so I am fetching one for the game alone ...
if not exist .python mkdir .python
if not exist .python goto read_only
set "uv=uv"
call uv --version >nul 2>nul
if "%errorlevel%"=="0" goto fetch_python

set "uv=.python\uv"
set /p version=<requirements\uv-version
call curl --fail --silent --show-error --location --output .python\uv.zip https://github.com/astral-sh/uv/releases/download/%version%/uv-x86_64-pc-windows-msvc.zip
if not "%errorlevel%"=="0" goto no_uv
call tar -xf .python\uv.zip -C .python
if not "%errorlevel%"=="0" goto no_uv

:fetch_python
if exist .python\env rmdir /s /q .python\env
set "UV_PYTHON_INSTALL_DIR=%cd%\.python"
call %uv% venv --quiet --no-project --python cpython-3.13-windows-x86_64-none .python\env
call :find_python
if defined python goto set_up
echo uv could not fetch Python, as the lines above say. %cure%
exit /b 2

:set_up
call %python% -E -m scripts.launch %1
exit /b %errorlevel%

:no_uv
echo Downloading uv, which fetches Python, failed. %cure%
exit /b 2

:read_only
echo The game's folder cannot be written to; move it to your home folder, then try again.
exit /b 2

:find_python
set "python="
for %%p in ("python" "py -3.13" "py -3.12" "py -3.11" "py -3.14" ".python\env\Scripts\python") do call :try %%p
exit /b 0

:try
if defined python exit /b 0
call %~1 -I scripts\launch\supported.py >nul 2>nul
if "%errorlevel%"=="0" set "python=%~1"
exit /b 0
