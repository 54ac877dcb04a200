# Other compilers, processors, library versions and checkouts. docs/dev/portability.md says what each needs.

include tests/portability/versions.mk

DOTNET_PREFIX ?= $(BUILD)/conda/dotnet
MINGW_CXX ?= x86_64-w64-mingw32-g++-posix
ARM_CXX ?= aarch64-linux-gnu-g++

SAME_PICTURES = sh tests/portability/same_pictures.sh '$(abspath $(PROGRAM))'
# Options for a second make, which builds into the folder $(1) under $(BUILD).
variant = --no-print-directory BUILD=$(BUILD)/$(1) PROGRAM=$(BUILD)/$(1)/raytracer$(2) WERROR=1 INSTALL_DEPS=0

PORTABILITY_CHECKS := $(addprefix check-,clang libcxx gcc11 vcpkg newest sources-alone old-cpus kernel-symbols arm \
                                         windows starter workflow tarball clone set-up memory)
.PHONY: check-portability $(PORTABILITY_CHECKS) check-solution check-windows-quick check-tarball-quick
check-portability: $(PORTABILITY_CHECKS)

# A second make fetches no library, and uses those that this one has found.
$(addprefix check-,clang libcxx libcxx-quick newest sources-alone arm windows windows-quick): $(OBJECT_DIR)/has-doctest

# An instruction that the processor lacks ends the program. Nehalem has no AVX, and Haswell no AVX-512.
check-old-cpus: $(PROGRAM)
	@$(SAME_PICTURES) qemu-x86_64 -cpu Nehalem '$(abspath $(PROGRAM))'
	@$(SAME_PICTURES) qemu-x86_64 -cpu Haswell '$(abspath $(PROGRAM))'

check-kernel-symbols: $(call objects_of,$(filter-out %baseline.cpp,$(KERNEL_SOURCES)))
	@sh tests/portability/check_kernel_symbols.sh $^

check-memory: $(PROGRAM)
	@sh tests/portability/check_memory.sh '$(abspath $(PROGRAM))'

check-arm: $(PROGRAM)
	$(MAKE) $(call variant,arm) CXX='$(ARM_CXX)' MINIMAL=1 LDFLAGS=-static all
	@$(SAME_PICTURES) qemu-aarch64 $(BUILD)/arm/raytracer

$(BUILD)/conda/dotnet/lib/dotnet:
	@$(call conda_install,$(BUILD)/conda/dotnet,dotnet-sdk)

check-solution: check-vs | $(DOTNET_PREFIX)/lib/dotnet
	@$(PYTHON) tests/portability/check_solution.py '$(abspath $(DOTNET_PREFIX))/lib/dotnet/dotnet'

check-starter: | $(DOTNET_PREFIX)/lib/dotnet
	@PYTHONPATH=src $(PYTHON) -B tests/portability/check_starter.py '$(abspath $(DOTNET_PREFIX))/lib/dotnet/dotnet' \
	    '$(MINGW_CXX)' '$(CLANG_CXX) -stdlib=libc++'

# The header-only libraries are this machine's, and are searched after mingw's own headers.
FOR_WINDOWS = $(call variant,windows,.exe) CXX='$(MINGW_CXX)' CPPFLAGS='-idirafter /usr/include' MINIMAL=1
WINE = env LC_ALL=C.UTF-8 WINEDEBUG=-all WINEPREFIX='$(abspath $(BUILD))/wine' wine

# The nearest that we come to MSVC: its types and system headers, its library's strictness, and vcpkg's versions. The
# libraries are Linux's, so nothing is linked.
MSVC_LIBRARY := $(BUILD)/msvc-library
$(MSVC_LIBRARY)/array: tests/portability/imitate_msvc_library.sh
	@CXX='$(MINGW_CXX)' sh $< $(@D)

AS_IN_VISUAL_STUDIO = $(call variant,visual-studio,.exe) CXX='$(MINGW_CXX)' $(SYNTAX_ONLY) LIBRARY_GROUPS=headers \
    PRIVATE_LIBRARIES=$(BUILD)/visual-studio/libraries \
    CPPFLAGS='-isystem $(MSVC_LIBRARY) -isystem $(VCPKG_PREFIX)/include -idirafter /usr/include' \
    OPENEXR_FLAGS='$(patsubst %,-isystem $(VCPKG_PREFIX)/include/%,OpenEXR Imath)'
check-windows-quick: check-solution $(MSVC_LIBRARY)/array $(VCPKG_PREFIX)/lib/libCLI11.a
	$(MAKE) $(AS_IN_VISUAL_STUDIO) program-objects

check-windows: check-windows-quick $(PROGRAM)
	$(MAKE) $(AS_IN_VISUAL_STUDIO) test-objects
	$(MAKE) $(FOR_WINDOWS) all $(BUILD)/windows/tests.exe
	$(WINE) wineboot --init > /dev/null 2>&1
	@$(SAME_PICTURES) $(WINE) $(BUILD)/windows/raytracer.exe
	RAYTRACER=$(BUILD)/windows/raytracer.exe $(WINE) $(BUILD)/windows/tests.exe $(TESTS)

check-tarball: dist
	@MAKE='$(MAKE)' sh tests/portability/check_install.sh $(TARBALL)

check-tarball-quick: dist $(PROGRAM)
	@MAKE='$(MAKE)' sh tests/portability/check_install.sh $(TARBALL) $(BUILD)

check-clone:
	@MAKE='$(MAKE)' sh tests/portability/check_install.sh 'file://$(CURDIR)'

check-set-up:
	@CXX='$(CXX)' sh tests/portability/check_set_up.sh

$(BUILD)/conda/actionlint/bin/actionlint:
	@$(call conda_install,$(BUILD)/conda/actionlint,actionlint)

check-workflow: $(BUILD)/conda/actionlint/bin/actionlint
	$< .github/workflows/*.yml
