# `make check-promises` holds the program against the last release, which it builds from the history. Of the first
# release it needs only the files.

RELEASE := 2685756
FIRST_RELEASE_DIR := $(BUILD)/release-acd373e
RELEASE_DIR := $(BUILD)/release-$(RELEASE)
RELEASED_PROGRAM ?= $(RELEASE_DIR)/raytracer

.PHONY: check-promises
check-promises: $(PROGRAM) $(RELEASED_PROGRAM) $(RELEASE_DIR)/Makefile \
                $(FIRST_RELEASE_DIR)/Makefile
	@MAKE='$(MAKE_COMMAND)' PYTHONPATH=tests $(PILLOW_PYTHON) -B -m promises --build $(BUILD) --program $(PROGRAM) \
	    --released-tree $(RELEASE_DIR) --released-program $(RELEASED_PROGRAM) --first-tree $(FIRST_RELEASE_DIR) $(PROMISES)

$(BUILD)/release-%/Makefile:
	@git cat-file -e $* || { echo 'This needs the history: git fetch --unshallow' >&2; exit 1; }
	@rm -rf $(@D) $(@D).new && mkdir -p $(@D).new
	@git archive $* | tar -x -C $(@D).new && mv $(@D).new $(@D)

# To be quick, it has the baseline kernel alone, as on ARM, and only that is optimised: at -O0 it would trace 50 times
# more slowly. Neither changes the arithmetic.
$(RELEASE_DIR)/raytracer: $(RELEASE_DIR)/Makefile | $(LIBRARY_FLAGS)
	@sed -i.whole 's/define RT_HAS_WIDE_KERNELS 1/define RT_HAS_WIDE_KERNELS 0/' $(@D)/src/render/isa.h
	$(MAKE) -C $(@D) BUILD=build PROGRAM=raytracer WERROR= INSTALL_DEPS=0 CXXFLAGS='-O0 $(COMPILER_TUNING)' \
	    LATE_FLAGS='$$(if $$(filter %/baseline.o,$$@),-O1)' PRIVATE_LIBRARIES='$(abspath $(PRIVATE_LIBRARIES))' raytracer
