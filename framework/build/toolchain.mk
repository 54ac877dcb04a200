# The compiler, its flags and the libraries. Everything here and in the other fragments keeps to GNU make 3.81,
# which is what macOS has.

BUILD ?= build
CXXFLAGS ?= -O2
PYTHON ?= python3

ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell sh framework/build/count_jobs.sh)
endif

TARGET_MACHINE := $(shell $(CXX) -dumpmachine 2>/dev/null)

# Contraction is off so that a result never depends on where the compiler chose to fuse a multiply and an add.
REQUIRED_FLAGS := -std=c++20 -I. -pthread -ffp-contract=off -fno-math-errno -DEIGEN_NO_DEBUG -DEIGEN_DONT_VECTORIZE
REQUIRED_FLAGS += -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $(if $(WERROR),-Werror)

# GCC spends a tenth of its time collecting its own garbage, unless it may first use about what the largest file needs.
ifneq ($(findstring Free Software,$(shell $(CXX) --version 2>/dev/null)),)
COMPILER_TUNING := --param=ggc-min-heapsize=480000
endif

ifeq ($(MINIMAL),1)
REQUIRED_FLAGS += -DRT_MINIMAL -DFMT_HEADER_ONLY
LIBRARY_GROUPS := headers
else
LIBRARY_GROUPS := headers linked optional
endif

# Private copies of libraries. The builds that a check starts in other folders share them.
PRIVATE_LIBRARIES ?= $(BUILD)/libraries
export PRIVATE_LIBRARIES

# What libraries.sh has found. The file is read only when a recipe runs, since an earlier one writes it.
LIBRARY_FLAGS := $(BUILD)/objects/library-flags
library_flags = $(shell sed -n 's/^$(1)=//p' $(LIBRARY_FLAGS) 2> /dev/null)
OPENEXR_FLAGS = $(call library_flags,openexr_include)
LIBRARIES = $(call library_flags,link)

ifneq ($(filter x86_64-%,$(TARGET_MACHINE)),)
# The kernel brings its own vectors. Where the compiler also packs its scalar code, that runs slower.
# Nothing traps on a floating-point exception, and saying so lets the compiler take arithmetic out of loops.
AVX2_FLAGS := -mavx2 -mfma -mbmi -mbmi2 -mpopcnt -fno-tree-slp-vectorize -fno-trapping-math
AVX512_FLAGS := $(AVX2_FLAGS) -mavx512f -mavx512dq -mavx512cd -mavx512bw -mavx512vl
endif

ifneq ($(findstring apple,$(TARGET_MACHINE)),)
HOMEBREW_PREFIX ?= $(firstword $(shell brew --prefix 2>/dev/null) /usr/local)
REQUIRED_FLAGS += -isystem $(HOMEBREW_PREFIX)/include
REQUIRED_LINK_FLAGS := -L$(HOMEBREW_PREFIX)/lib
endif

ifneq ($(findstring mingw,$(TARGET_MACHINE)),)
EXE := .exe
WINDRES ?= $(TARGET_MACHINE)-windres
RESOURCES := $(BUILD)/objects/manifest.o
# GCC does not align its stack for AVX on Windows, so the assembler makes every vector move an unaligned one.
REQUIRED_FLAGS += -DNOMINMAX -Wa,-mbig-obj,-muse-unaligned-vector-move
REQUIRED_LINK_FLAGS := -static -Wl,--stack,8388608
LIBRARIES += -lgdi32
endif

PROGRAM ?= raytracer$(EXE)
