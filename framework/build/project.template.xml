<?xml version="1.0" encoding="utf-8"?>
<!-- `make vs` makes each .vcxproj from project.template.xml and the Makefile's sources. Edit the template. -->
<Project DefaultTargets="Build" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <ItemGroup Label="ProjectConfigurations">
    <ProjectConfiguration Include="Debug|x64">
      <Configuration>Debug</Configuration>
      <Platform>x64</Platform>
    </ProjectConfiguration>
    <ProjectConfiguration Include="Release|x64">
      <Configuration>Release</Configuration>
      <Platform>x64</Platform>
    </ProjectConfiguration>
  </ItemGroup>
  <PropertyGroup Label="Globals">
    <ProjectGuid>{guid}</ProjectGuid>
    <Keyword>Win32Proj</Keyword>
    <WindowsTargetPlatformVersion>10.0</WindowsTargetPlatformVersion>
    <Root>$([MSBuild]::NormalizeDirectory('$(MSBuildProjectDirectory)', '..', '..'))</Root>
    <VcpkgEnableManifest>true</VcpkgEnableManifest>
    <VCPkgLocalAppDataDisabled>true</VCPkgLocalAppDataDisabled>
    <VcpkgManifestRoot>$(MSBuildThisFileDirectory)</VcpkgManifestRoot>
  </PropertyGroup>
  <Import Project="$(VCTargetsPath)\Microsoft.Cpp.Default.props" />
  <PropertyGroup Label="Configuration">
    <ConfigurationType>Application</ConfigurationType>
    <PlatformToolset>$(DefaultPlatformToolset)</PlatformToolset>
    <UseDebugLibraries Condition="'$(Configuration)' == 'Debug'">true</UseDebugLibraries>
    <UseDebugLibraries Condition="'$(Configuration)' == 'Release'">false</UseDebugLibraries>
  </PropertyGroup>
  <Import Project="$(VCTargetsPath)\Microsoft.Cpp.props" />
  <Import Project="msvc.props" />
  <PropertyGroup>
    <DebuggerFlavor>WindowsLocalDebugger</DebuggerFlavor>
    <LocalDebuggerWorkingDirectory>$(Root)</LocalDebuggerWorkingDirectory>
    <LocalDebuggerCommandArguments>{arguments}</LocalDebuggerCommandArguments>
    <LocalDebuggerEnvironment>RAYTRACER=$(OutDir)raytracer.exe</LocalDebuggerEnvironment>
  </PropertyGroup>
  <ItemGroup>
{items}
    <Manifest Include="windows.manifest" />
  </ItemGroup>
  <Import Project="$(VCTargetsPath)\Microsoft.Cpp.targets" />
  <Import Project="$(VcpkgScripts)vcpkg.targets" Condition="Exists('$(VcpkgScripts)vcpkg.targets')" />
</Project>
