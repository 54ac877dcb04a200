# The reference renderer as a program, for the grader.

REFERENCE := $(BUILD)/reference

$(REFERENCE): $(call objects_of,src/reference/main.cpp) $(LIBRARY_OBJECTS)
	@echo "linking $@"
	@$(LINK)
