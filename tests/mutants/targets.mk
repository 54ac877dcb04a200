# `make bench-diagnose` scores `diagnose` on edits of the textbook renderer. MUTANTS=--held-out scores the other third.

MUTANT_DIR := $(BUILD)/mutants
RUN_MUTANTS = $(PYTHON) -B tests/mutants/mutants.py

.PHONY: bench-diagnose
bench-diagnose: $(PROGRAM) $(MUTANT_DIR)/pictures/trials.json
	$(RUN_MUTANTS) score '$(MUTANT_DIR)' --program '$(PROGRAM)' $(MUTANTS)

$(MUTANT_DIR)/pictures/trials.json: $(MUTANT_DIR)/draw tests/mutants/scenes.py | $(PROGRAM)
	rm -rf $(@D)
	$(RUN_MUTANTS) draw '$(MUTANT_DIR)' --program '$(PROGRAM)'

$(MUTANT_DIR)/edited.o: $(wildcard src/reference/* tests/mutants/*sites.py scd/graph.h) tests/mutants/edit.h \
                        tests/mutants/draw.cpp | $(LIBRARY_FLAGS)
	rm -f $(@D)/*.cpp
	$(RUN_MUTANTS) edit '$(@D)'
	cat $(@D)/*.cpp | $(COMPILE) -w -x c++ -c - -o $@

$(MUTANT_DIR)/draw: $(MUTANT_DIR)/edited.o $(filter-out $(OBJECT_DIR)/src/%,$(LIBRARY_OBJECTS))
	@echo "linking $@"
	@$(LINK)
