"""The libraries that students' ray tracers use, and the headers that only their own systems have."""
import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    name: str
    header: str  # Patterns, for the start of an include and of a symbol.
    symbol: str
    flags: str
    packages: str  # Of Debian and Ubuntu.


def boost_library(part: str, symbol: str = "") -> Library:
    """A part of Boost that is compiled, and so has a package of its own."""
    return Library(f"Boost's {part} library", r"$^", rf"(\w+ for )?boost::({symbol or part})", f"-lboost_{part}",
                   f"libboost-{part.replace('_', '-')}-dev")


LIBRARIES = (
    Library("FreeImage", r"FreeImage", r"FreeImage_", "-lfreeimage", "libfreeimage-dev"),
    Library("GLEW", r"GL/glew", r"_*glew|__GLEW", "-lGLEW", "libglew-dev"),
    Library("GLFW", r"GLFW/", r"glfw", "-lglfw", "libglfw3-dev"),
    Library("GLUT", r"GL/(free)?glut", r"_*glut", "-lglut", "freeglut3-dev"),
    Library("GLU", r"GL/glu\.", r"glu[A-Z]", "-lGLU", "libglu1-mesa-dev"),
    Library("OpenGL", r"GL/gl", r"gl[A-Z]", "-lGL", "libgl-dev"),
    Library("GLM", r"glm/", r"$^", "", "libglm-dev"),
    Library("Eigen", r"(eigen3/|unsupported/)?Eigen/", r"$^", "", "libeigen3-dev"),
    Library("Embree 3", r"embree3/", r"rtc[A-Z]", "-lembree3", "libembree-dev"),
    Library("libpng", r"png\.h", r"png_", "-lpng", "libpng-dev"),
    Library("libjpeg", r"jpeglib\.h", r"jpeg_", "-ljpeg", "libjpeg-dev"),
    Library("zlib", r"zlib\.h", r"deflate|inflate|compress2?$|crc32", "-lz", "zlib1g-dev"),
    Library("X11", r"X11/", r"X[A-Z][a-z]", "-lX11", "libx11-dev"),
    Library("CImg", r"CImg\.h", r"$^", "", "cimg-dev"),
    Library("stb", r"stb/", r"$^", "", "libstb-dev"),
    Library("Boost", r"boost/", r"$^", "", "libboost-dev"),
    boost_library("thread", r"(this_|detail::(\w+_)?)?thread"),
    *map(boost_library, ("chrono", "filesystem", "iostreams", "program_options", "random", "system", "timer")),
    boost_library("regex", r"re_detail|regex|basic_regex"),
    boost_library("serialization", r"archive|serialization"),
    Library("TBB", r"tbb/", r"tbb::", "-ltbb", "libtbb-dev"),
    Library("MPI", r"mpi\.h", r"$^", "", "libopenmpi-dev"),
    Library("OpenMP", r"omp\.h", r"omp_|GOMP_", "-lgomp", "g++"),
    Library("threads", r"pthread\.h", r"pthread_", "-lpthread", "g++"),
    Library("the C++ library", r"$^", r"std::|operator new|__cxa_|__gxx_", "-lstdc++", "g++"),
    Library("the maths library", r"$^", r"(sqrt|pow|sin|cos|tan|floor)f?$", "-lm", "g++"),
)
TOOL_PACKAGES = {"mpicxx": "libopenmpi-dev", "mpic++": "libopenmpi-dev", "cmake": "cmake", "pkg-config": "pkg-config",
                 "javac": "default-jdk-headless", "cargo": "cargo", "rustc": "rustc", "go": "golang-go", "ghc": "ghc"}

# In lower case, with what stands in for each.
FOREIGN_HEADERS = {
    "glut/glut.h": "GL/glut.h", "glut.h": "GL/glut.h", "opengl/gl.h": "GL/gl.h", "opengl/glu.h": "GL/glu.h",
    "opengl/opengl.h": "GL/gl.h", "opengl/glext.h": "GL/glext.h", "opengl/gl3.h": "GL/gl.h",
    "malloc/malloc.h": "malloc.h", "malloc/_malloc.h": "malloc.h", "direct.h": "unistd.h", "io.h": "unistd.h",
    **dict.fromkeys(("windows.h", "conio.h", "tchar.h", "stdafx.h", "pch.h", "sdkddkver.h", "crtdbg.h"), "stddef.h"),
    "corecrt_math_defines.h": "math.h",
}
SYSTEM_HEADER_FOLDERS = ("/usr/include", "/usr/include/eigen3", "/usr/include/stb", "/usr/local/include")

# What older and other compilers had without being asked.
PRELUDE = """#ifdef __cplusplus
#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <stdexcept>
#include <string>
#endif
#include <assert.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#define _tmain main
#define _TCHAR char
#define sscanf_s sscanf
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#ifdef __cplusplus
namespace std { using ::sqrtf; using ::powf; using ::sinf; using ::cosf; using ::tanf; using ::fabsf; }
#endif
"""


def library_with_header(include: str) -> "Library | None":
    return next((library for library in LIBRARIES if re.match(library.header, include, re.IGNORECASE)), None)


def library_with_symbol(symbol: str) -> "Library | None":
    return next((library for library in LIBRARIES if re.match(library.symbol, symbol)), None)
