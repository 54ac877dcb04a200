# `make` builds ./raytracer, `make demo` renders an example, and `make test` runs the tests.
# docs/building.md lists the other targets and the variables.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all demo test clean

DEMO_SCENE := scd/examples/owl.scd

include framework/build/toolchain.mk
include framework/build/compile.mk
include framework/build/conda.mk
include framework/build/distribute.mk
include $(wildcard src/*/targets.mk tests/*/targets.mk)

all: $(PROGRAM)

demo: $(PROGRAM)
	'$(abspath $(PROGRAM))' $(DEMO_SCENE) $(BUILD)/demo.bmp --size 1024
	@echo "The picture is in $(BUILD)/demo.bmp"

# TESTS takes doctest's options, as in TESTS='--test-case=*falloff*'.
test: $(PROGRAM) $(TEST_PROGRAM)
	RAYTRACER='$(abspath $(PROGRAM))' $(TEST_PROGRAM) $(TESTS)

# A person's marks cannot be made again. The grader writes index.html after grades.csv, so a newer table was edited.
HAND_MARKED = $(shell find $(BUILD)/grade -name marks.csv -o -name assignment.ini -o -name kept -o \
                      -name grades.csv -newer $(BUILD)/grade/index.html 2> /dev/null)
# Nor can their edits of a kit, whose last file is .written.json.
EDITED_KIT = $(foreach kit,$(wildcard $(BUILD)/kit/*),$(shell find $(kit) -type f -newer $(kit)/.written.json))
SPARED = $(strip $(if $(HAND_MARKED),%/grade) $(if $(strip $(EDITED_KIT)),%/kit))
clean:
	rm -rf $(if $(SPARED),$(filter-out $(SPARED),$(wildcard $(BUILD)/*)),$(BUILD)) $(PROGRAM)
	@[ ! -d $(BUILD)/kit ] || echo "$(BUILD)/kit stays, since a person has edited it"
	@[ ! -d $(BUILD)/grade ] || echo "$(BUILD)/grade stays, since a person has marked or edited it"
