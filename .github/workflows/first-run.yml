# What a new user does on each system: the README's commands, or F5. `.ci/run` has the rest of the checks.
name: First run

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  make:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: make demo
      - run: make test
      - name: Render, explain and diagnose
        run: |
          ./raytracer scd/examples/owl.scd owl.bmp
          ./raytracer explain scd/examples/owl.scd 200 180
          ./raytracer diagnose scd/examples/owl.scd owl.bmp
      - uses: actions/upload-artifact@v4
        with:
          name: demo-${{ matrix.system }}
          path: build/demo.bmp

  visual-studio:
    strategy:
      fail-fast: false
      matrix:
        configuration: [Debug, Release]
    runs-on: windows-latest
    timeout-minutes: 90
    env:
      RAYTRACER: ${{ github.workspace }}\build\vs\${{ matrix.configuration }}\raytracer.exe
    steps:
      - uses: actions/checkout@v4
      - uses: microsoft/setup-msbuild@v2
        with:
          msbuild-architecture: x64
      - run: msbuild rt.sln -maxCpuCount -property:Configuration=${{ matrix.configuration }} -property:Platform=x64
      - name: Render what F5 does, without the window
        run: '& $env:RAYTRACER scd\examples\owl.scd build\demo.bmp'
      - run: build\vs\${{ matrix.configuration }}\tests.exe
      - uses: actions/upload-artifact@v4
        with:
          name: demo-windows-${{ matrix.configuration }}
          path: build/demo.bmp
