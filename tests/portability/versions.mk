# The compilers and library versions that our users have. Each check runs the tests. Its -quick form, for CI, has the
# compiler check the program's sources and generates no code.

CLANG_CXX ?= clang++
GCC11_CXX ?= g++-11
NEWEST_PREFIX ?= $(BUILD)/conda/newest

.PHONY: check-libcxx-quick check-gcc11-quick check-vcpkg-quick program-objects test-objects wide-kernel-objects \
        test-codecs

SYNTAX_ONLY := LATE_FLAGS=-fsyntax-only
program-objects: $(call objects_of,$(PROGRAM_LINK_ORDER))
test-objects: $(call objects_of,$(TEST_SOURCES))
wide-kernel-objects: $(call objects_of,$(filter-out %baseline.cpp,$(KERNEL_SOURCES)))

# Options for a second make that builds into the folder $(1), against the conda packages in the folder $(2).
against = $(call variant,$(1)) PRIVATE_LIBRARIES=$(BUILD)/$(1)/libraries CPPFLAGS='$(CPPFLAGS) -isystem $(2)/include' \
          PKG_CONFIG_PATH=$(abspath $(2))/lib/pkgconfig LDFLAGS='-L$(2)/lib -Wl,-rpath,$(abspath $(2))/lib'

check-clang:
	$(MAKE) $(call variant,clang) CXX='$(CLANG_CXX)' test

NEWEST_PACKAGES := eigen libboost-headers xsimd fmt cli11 nlohmann_json fast_float doctest
$(BUILD)/conda/newest/include:
	@$(call conda_install,$(@D),$(NEWEST_PACKAGES))

check-newest: | $(NEWEST_PREFIX)/include
	$(MAKE) $(call variant,newest) CPPFLAGS='$(CPPFLAGS) -isystem $(NEWEST_PREFIX)/include -DFMT_HEADER_ONLY' test

# macOS. Debian's C++ libraries do not link with libc++, so the tests are those of MINIMAL=1.
WITH_LIBCXX = CXX='$(CLANG_CXX) -stdlib=libc++'
AS_ON_MACOS = $(call variant,macos) $(WITH_LIBCXX) $(SYNTAX_ONLY) \
              CPPFLAGS='$(CPPFLAGS) -isystem tests/portability/apple_integers -Wno-unused-command-line-argument'
check-libcxx-quick:
	$(MAKE) $(AS_ON_MACOS) program-objects

check-libcxx: check-libcxx-quick
	$(MAKE) $(AS_ON_MACOS) test-objects
	$(MAKE) $(call variant,libcxx) $(WITH_LIBCXX) MINIMAL=1 test

# Ubuntu 22.04: the nearest version at or below its own, where Debian 12 has another. This xsimd is too old, as that
# release's is, so the set-up has to pass over it.
UBUNTU_PREFIX := $(BUILD)/conda/ubuntu-22.04
UBUNTU_PACKAGES := doctest=2.4.8 fmt=8.1.1 giflib=5.1.9 libjpeg-turbo=2.1.1 libpng=1.6.37 nlohmann_json=3.10.5 \
                   openexr=2.5.5 pugixml=1.11.4 xsimd=8.0.5
$(UBUNTU_PREFIX)/include:
	@$(call conda_install,$(@D),$(UBUNTU_PACKAGES))

AS_ON_UBUNTU = $(call against,gcc11,$(UBUNTU_PREFIX)) CXX='$(GCC11_CXX)' INSTALL_DEPS=1
check-gcc11-quick: | $(UBUNTU_PREFIX)/include
	$(MAKE) $(AS_ON_UBUNTU) $(SYNTAX_ONLY) program-objects

check-gcc11: | $(UBUNTU_PREFIX)/include
	$(MAKE) $(AS_ON_UBUNTU) test

# Visual Studio: the versions of vcpkg's ports at this baseline, but for CImg, which is 3.5.2 there. Of the ports, only
# cli11 lays its files out otherwise than conda-forge does. F5 builds Debug, whose containers check their bounds.
VCPKG_BASELINE := ef7dbf94b9198bc58f45951adcf1f041fcbc5ea0
VCPKG_PREFIX := $(BUILD)/conda/vcpkg
VCPKG_PACKAGES := cimg=3.7.2 cli11=2.5.0 doctest=2.4.12 eigen=3.4.0 fast_float=8.0.2 fmt=11.0.2 giflib=5.2.2 \
                  imath=3.1.12 libboost-headers=1.88.0 libjpeg-turbo=3.1.0 libpng=1.6.47 nlohmann_json=3.12.0 \
                  openexr=3.3.2 pugixml=1.15 xsimd=13.2.0 zlib
$(VCPKG_PREFIX)/lib/libCLI11.a: framework/build/vcpkg.json
	@grep -q $(VCPKG_BASELINE) $< || { echo 'The baseline has moved: read its ports into VCPKG_PACKAGES.' >&2; exit 1; }
	@rm -rf $(VCPKG_PREFIX)
	@$(call conda_install,$(VCPKG_PREFIX),$(VCPKG_PACKAGES))
	@CXX='$(CXX)' sh tests/portability/precompile_cli11.sh $(VCPKG_PREFIX)

AS_WITH_VCPKG = $(call against,$(1),$(VCPKG_PREFIX)) LDLIBS=-lCLI11 CXXFLAGS='$(2) -D_GLIBCXX_ASSERTIONS'
# check-windows-quick takes the other sources through the same headers.
check-vcpkg-quick: $(VCPKG_PREFIX)/lib/libCLI11.a
	$(MAKE) $(call AS_WITH_VCPKG,vcpkg-quick,-O0) JOINED='framework/image framework/io' test-codecs
	$(MAKE) $(call AS_WITH_VCPKG,vcpkg-quick,-O0) $(SYNTAX_ONLY) wide-kernel-objects

check-vcpkg: $(VCPKG_PREFIX)/lib/libCLI11.a
	$(MAKE) $(call AS_WITH_VCPKG,vcpkg,-O1) test

CODEC_SOURCES := $(filter framework/image/% framework/io/% framework/platform/platform_% \
                          %/descriptors.cpp %/large_pages.cpp,$(LIBRARY_SOURCES))
CODEC_TESTS := tests/main.cpp tests/scratch.cpp $(filter %/exr_file_test.cpp %/jpeg_file_test.cpp,$(TEST_SOURCES))
test-codecs: $(BUILD)/codec-tests
	$<
$(BUILD)/codec-tests: $(call objects_of,$(CODEC_SOURCES) $(CODEC_TESTS))
	@$(LINK)

# As MSBuild compiles them: not joined, and without the precompiled header, either of which can hide a missing include.
check-sources-alone:
	$(MAKE) $(call variant,alone) JOINED= USE_PRECOMPILED= $(SYNTAX_ONLY) program-objects test-objects
