"""Has MSBuild evaluate and walk rt.sln, with stand-ins for Visual Studio's own files. Nothing is compiled."""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

STAND_INS = {
    "targets/Microsoft.Cpp.Default.props":
        "<PropertyGroup><DefaultPlatformToolset>v143</DefaultPlatformToolset></PropertyGroup>",
    "targets/Microsoft.Cpp.props": "",
    "targets/Microsoft.Cpp.targets":
        '<Target Name="PrepareForBuild" /><Target Name="Build" DependsOnTargets="PrepareForBuild">'
        '<Message Importance="high" Text="built $(MSBuildProjectName) $(Configuration) $(VcpkgImports)" /></Target>',
    "studio/VC/vcpkg/scripts/buildsystems/msbuild/vcpkg.props":
        "<PropertyGroup><VcpkgImports>props</VcpkgImports></PropertyGroup>",
    "studio/VC/vcpkg/scripts/buildsystems/msbuild/vcpkg.targets":
        "<PropertyGroup><VcpkgImports>$(VcpkgImports)+targets</VcpkgImports></PropertyGroup>",
}


def expect(holds: object, claim: str) -> None:
    if not holds:
        sys.exit(f"rt.sln: it is not so that {claim}")


def write_stand_ins(stand_ins: Path) -> None:
    for name, content in STAND_INS.items():
        (stand_ins / name).parent.mkdir(parents=True, exist_ok=True)
        (stand_ins / name).write_text(f"<Project>{content}</Project>", encoding="utf-8")


def msbuild(stand_ins: Path, file: str, configuration: str, *options: str, studio: str = "studio") -> str:
    command = [sys.argv[1], "msbuild", file, "-nologo", "-nodeReuse:false", f"-p:Configuration={configuration}",
               "-p:Platform=x64", f"-p:VCTargetsPath={stand_ins}/targets", f"-p:VsInstallRoot={stand_ins}/{studio}"]
    environment = os.environ | {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1",
                                "DOTNET_CLI_HOME": str(stand_ins), "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    return subprocess.run([*command, *options], cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True,
                          check=False).stdout


def evaluate(stand_ins: Path, project: str, configuration: str) -> Any:
    return json.loads(msbuild(stand_ins, f"framework/build/{project}.vcxproj", configuration,
                              "-getItem:ClCompile,ClInclude,Manifest", "-getProperty:LocalDebuggerCommandArguments,"
                              "LocalDebuggerWorkingDirectory,VcpkgManifestRoot,VcpkgEnableManifest,PlatformToolset"))


def check_project(project: Any) -> None:
    items, properties = project["Items"], project["Properties"]
    for file in items["ClCompile"] + items["ClInclude"] + items["Manifest"]:
        expect(Path(file["FullPath"]).is_file(), f"{file['Identity']} exists")
    sources = items["ClCompile"]
    objects = {(source["ObjectFileName"] + source["Filename"]).lower() for source in sources}
    expect(len(objects) == len(sources), "each source has an object file of its own")
    for source in sources:
        expect(source["LanguageStandard"] == "stdcpp20" and source["ConformanceMode"] == "true"
               and {"/utf-8", "/bigobj"} <= set(source["AdditionalOptions"].split())
               and "NOMINMAX" in source["PreprocessorDefinitions"], f"{source['Identity']} has the common flags")
    widths = [source.get("EnableEnhancedInstructionSet", "") for source in sources]
    expect(widths == sorted(widths), "the widest instruction sets are linked last")
    kernels = [source for source in sources if Path(source["FullPath"]).parent == ROOT / "src/render/kernel"]
    expect([(kernel["Filename"], kernel.get("EnableEnhancedInstructionSet")) for kernel in kernels] ==
           [("baseline", None), ("avx2", "AdvancedVectorExtensions2"), ("avx512", "AdvancedVectorExtensions512")],
           "each kernel has its instruction set")
    expect(all(kernel["Optimization"] == "MaxSpeed" for kernel in kernels), "the kernels are optimised")
    expect(properties["PlatformToolset"] == "v143", "the toolset is that of the Visual Studio in use")
    expect(properties["VcpkgEnableManifest"] == "true", "vcpkg reads a manifest")
    manifest = json.loads((Path(properties["VcpkgManifestRoot"]) / "vcpkg.json").read_text(encoding="utf-8"))
    expect("builtin-baseline" in manifest, "the vcpkg manifest has a baseline")
    # vcpkg has a port for each of Boost's libraries, where other package managers have one package.
    for file in sources + items["ClInclude"]:
        for library in re.findall(r"#include <boost/(\w+)", Path(file["FullPath"]).read_text(encoding="utf-8")):
            port = "boost-" + library.replace("_", "-")
            expect(port in manifest["dependencies"], f"vcpkg.json has {port}, which {file['Identity']} includes")
    expect(Path(properties["LocalDebuggerWorkingDirectory"]) == ROOT, "F5 runs in the project's root")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        stand_ins = Path(folder)
        write_stand_ins(stand_ins)
        for configuration in ("Debug", "Release"):
            log = msbuild(stand_ins, "rt.sln", configuration)
            built = [line.strip() for line in log.splitlines() if line.strip().startswith("built ")]
            expect(built == [f"built {name} {configuration} props+targets" for name in ("raytracer", "tests")],
                   f"{configuration} builds both projects with vcpkg:\n{log}")
        expect("vcpkg package manager" in msbuild(stand_ins, "rt.sln", "Debug", studio="bare"),
               "a Visual Studio without vcpkg is told which component to add")
        renderer = evaluate(stand_ins, "raytracer", "Debug")
        check_project(renderer)
        check_project(evaluate(stand_ins, "tests", "Release"))
    scene, _, *options = renderer["Properties"]["LocalDebuggerCommandArguments"].replace("\\", "/").split()
    expect((ROOT / scene).is_file() and "--show" in options, "F5 shows an example")
    first_project = (ROOT / "rt.sln").read_text(encoding="utf-8").split("Project(")[1]
    expect("raytracer.vcxproj" in first_project, "the renderer is the start-up project")
    print("rt.sln evaluates as it should")


if __name__ == "__main__":
    main()
