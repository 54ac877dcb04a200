# `make denoiser` builds the program behind `raytracer --denoise`. It takes Intel's Open Image Denoise from the system,
# or else gets it from Homebrew or conda-forge. The folder holds all that was fetched, and can be moved.

DENOISER_FOLDER := $(BUILD)/denoiser
DENOISER := $(DENOISER_FOLDER)/bin/raytracer-denoiser$(EXE)
DENOISER_CXX = $(CXX) $(COMPILE_FLAGS) -idirafter $(DENOISER_FOLDER)/include
FINDS_OIDN = echo '\#include <OpenImageDenoise/oidn.hpp>' | $(DENOISER_CXX) -x c++ -E - > /dev/null 2>&1
BESIDE_DENOISER := $(if $(findstring apple,$(TARGET_MACHINE)),@loader_path,$$ORIGIN)

.PHONY: denoiser install-denoiser test-denoiser
denoiser: $(DENOISER) $(PROGRAM)

$(DENOISER): src/denoiser/main.cpp
	@$(FINDS_OIDN) || ! command -v brew > /dev/null || brew install open-image-denoise
	@$(FINDS_OIDN) || { $(call conda_install,$(DENOISER_FOLDER),openimagedenoise); }
	@mkdir -p $(@D) $(DENOISER_FOLDER)/lib
	@echo "linking $@"
	@$(DENOISER_CXX) $< -o $@ -L$(DENOISER_FOLDER)/lib -Wl,-rpath,'$(BESIDE_DENOISER)/../lib' $(REQUIRED_LINK_FLAGS) \
	    $(LDFLAGS) -lOpenImageDenoise

install: install-denoiser
install-denoiser:
	@[ ! -x $(DENOISER) ] || { install -d "$(INSTALLED_LIBRARIES)/denoiser/bin" && \
	    install -m 755 $(DENOISER) "$(INSTALLED_LIBRARIES)/denoiser/bin" && \
	    cp -RPf $(DENOISER_FOLDER)/lib "$(INSTALLED_LIBRARIES)/denoiser"; }

test-denoiser: denoiser
	$(PYTHON) tests/denoiser/check.py '$(abspath $(PROGRAM))'
