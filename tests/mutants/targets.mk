# `make bench-diagnose` scores `diagnose` on edits of the reference renderer. MUTANTS=--held-out scores the other third.

MUTANT_DIR := $(BUILD)/mutants
RUN_MUTANTS = $(PYTHON) -B tests/mutants/mutants.py

.PHONY: bench-diagnose
bench-diagnose: $(PROGRAM) $(MUTANT_DIR)/pictures/trials.json
	$(RUN_MUTANTS) score '$(MUTANT_DIR)' --program '$(PROGRAM)' $(MUTANTS)

$(MUTANT_DIR)/pictures/trials.json: $(MUTANT_DIR)/draw tests/mutants/scenes.py | $(PROGRAM)
	rm -rf $(@D)
	$(RUN_MUTANTS) draw '$(MUTANT_DIR)' --program '$(PROGRAM)'

$(MUTANT_DIR)/edited.o: $(wildcard src/reference/* tests/mutants/*sites.py scd/graph.h) tests/mutants/edit.h
	$(RUN_MUTANTS) edit '$(@D)'
	printf '#include "%s"\n' reference.cpp placed_scene.cpp | $(COMPILE) -w -iquote $(@D) -x c++ -c - -o $@

$(MUTANT_DIR)/draw: $(MUTANT_DIR)/edited.o $(OBJECT_DIR)/tests/mutants/draw.o \
                    $(filter-out $(OBJECT_DIR)/src/%,$(LIBRARY_OBJECTS))
	@echo "linking $@"
	@$(LINK)
