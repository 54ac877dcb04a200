# The reference renderer as a program, for the grader.

REFERENCE := $(BUILD)/reference

$(REFERENCE): $(call objects_of,$(wildcard tests/reference/*.cpp)) $(LIBRARY_OBJECTS)
	@echo "linking $@"
	@$(LINK)
