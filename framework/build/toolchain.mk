# The compiler, its flags and the libraries.

BUILD ?= build
PROGRAM ?= raytracer
CXXFLAGS ?= -O2

ifeq ($(MAKELEVEL)$(filter clean,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
endif

TARGET_MACHINE := $(shell $(CXX) -dumpmachine)

# Contraction is off so that a result never depends on where the compiler chose to fuse a multiply and an add.
REQUIRED_FLAGS := -std=c++20 -I. -pthread -ffp-contract=off -fno-math-errno -DEIGEN_NO_DEBUG -DEIGEN_DONT_VECTORIZE
REQUIRED_FLAGS += -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers $(if $(WERROR),-Werror)

ifeq ($(MINIMAL),1)
REQUIRED_FLAGS += -DRT_MINIMAL -DFMT_HEADER_ONLY
LIBRARIES :=
else
OPENEXR_FLAGS = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I OpenEXR))
LIBRARIES := -lfmt -lpng -ljpeg -lgif -lpugixml -lX11 $(shell pkg-config --libs OpenEXR 2>/dev/null)
endif

ifneq ($(filter x86_64-%,$(TARGET_MACHINE)),)
AVX2_FLAGS := -mavx2 -mfma -mbmi -mbmi2 -mpopcnt
AVX512_FLAGS := $(AVX2_FLAGS) -mavx512f -mavx512dq -mavx512cd -mavx512bw -mavx512vl
endif
