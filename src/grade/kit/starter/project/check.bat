@echo off
rem Tests the program that Visual Studio built last, and says what to work on next.
rem "check --step shadows" tests one step and those that it needs.
setlocal
cd /d "%~dp0"
if not exist build\raytracer.exe (
    echo Build raytracer.sln in Visual Studio first.
    exit /b 2
)
if not defined COACH if exist tools\Windows\raytracer.exe set "COACH=tools\Windows\raytracer.exe"
if not defined COACH goto draw_probes
"%COACH%" coach --course @COURSE@ --run "build/raytracer.exe {scene} {image}" --out build/check %*
exit /b

rem No coach runs on Windows itself. Your program draws the probes here, and the coach for Linux judges the pictures.
:draw_probes
if exist build\probes rmdir /s /q build\probes
mkdir build\probes
for %%s in (tools\probes\*@SCENE@) do build\raytracer.exe "%%s" "build\probes\%%~ns.png"
wsl --exec true >nul 2>&1
if not "%errorlevel%"=="0" goto no_linux
wsl --exec sh tools/raytracer coach --course @COURSE@ --pictures build/probes --out build/check %*
exit /b

:no_linux
echo The coach needs the Windows Subsystem for Linux. Run "wsl --install", restart, and try again.
echo Meanwhile, compare your pictures in build\probes with the right ones in tools\probes\right.
exit /b 2
