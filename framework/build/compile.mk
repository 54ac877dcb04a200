# Sources to objects, and objects to the program and the tests.

OBJECT_DIR := $(BUILD)/objects
sources_in = $(sort $(wildcard $(addsuffix /*.cpp,$(1))))
sources_under = $(call sources_in,$(1) $(addsuffix /*,$(1)))

# Small files spend most of their time instantiating the same library templates, so those of one folder, or of one of
# the JOINED_TREES, are compiled as one unit. JOINED= compiles each alone: slower from clean, but quicker after an edit.
JOINED ?= framework/image framework/io framework/math parser/mesh scd scd/* scd/*/* src/render src/render/* src/cli \
          src/reference src/teach src/teach/* src/teach/*/* tests/cli tests/unit/*
# A file belongs to the first tree that holds it. As one unit, src/teach would keep the other cores waiting,
# and need more memory than a small container has.
JOINED_TREES := framework/ scd/ src/render/ $(addprefix src/teach/,coach/ diagnose/ weekend/) src/teach/
# These have flags of their own, or bring in a large library that the rest should not see.
NEVER_JOINED := %baseline.cpp %avx2.cpp %avx512.cpp %/arguments.cpp %/bmp_file_test.cpp %/teach/student.cpp \
                %_windows.cpp %_posix.cpp $(addprefix framework/image/,exr_% jpeg_% tga_%) %/line_reader.cpp
JOINED_SOURCES := $(filter-out $(NEVER_JOINED),$(call sources_in,$(JOINED)))
unit_of = $(firstword $(foreach tree,$(JOINED_TREES),$(if $(filter $(tree)%,$(1)),$(tree))) $(dir $(1)))
object_of = $(OBJECT_DIR)/$(if $(filter $(1),$(JOINED_SOURCES)),$(call unit_of,$(1))joined.o,$(1:.cpp=.o))
objects_of = $(foreach source,$(1),$(call object_of,$(source)))

# Of an inline function that several files emit, the linker keeps one copy. `make check-kernel-symbols` proves that the
# wide kernels emit none. A build that inlines less, as for a debugger, may; so they also come last.
KERNEL_SOURCES := $(wildcard $(patsubst %,src/render/kernel/%.cpp,baseline avx2 avx512))
LIBRARY_SOURCES := $(filter-out $(KERNEL_SOURCES), \
                     $(call sources_under,framework parser scd scd/import src/reference src/render src/teach src/teach/*))
CLI_SOURCES := $(call sources_in,src/cli)
STUDENT_SOURCES := $(call sources_in,tests/grade/student)
TEST_SOURCES := $(call sources_in,tests tests/unit/* tests/cli) $(filter-out %/raytracer.cpp,$(STUDENT_SOURCES))

PROGRAM_LINK_ORDER := $(CLI_SOURCES) $(LIBRARY_SOURCES) $(KERNEL_SOURCES)
TEST_LINK_ORDER := $(filter-out %avx2.cpp %avx512.cpp,$(LIBRARY_SOURCES) $(TEST_SOURCES) $(KERNEL_SOURCES)) \
                   $(filter %avx2.cpp,$(KERNEL_SOURCES) $(TEST_SOURCES)) \
                   $(filter %avx512.cpp,$(KERNEL_SOURCES) $(TEST_SOURCES))

LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES) $(KERNEL_SOURCES))
TEST_PROGRAM := $(BUILD)/tests$(EXE)
PRECOMPILED := $(OBJECT_DIR)/precompiled.h

COMPILE_FLAGS = $(REQUIRED_FLAGS) $(CPPFLAGS) $(CXXFLAGS)
COMPILE = $(CXX) $(COMPILER_TUNING) $(call library_flags,private_include) $(COMPILE_FLAGS)
LINK = $(CXX) -pthread $(CXXFLAGS) $(call library_flags,private_link) $(REQUIRED_LINK_FLAGS) $(LDFLAGS) \
       -o $@ $(filter %.o,$^) $(LIBRARIES) $(LDLIBS)

FIND_LIBRARIES = COMPILER='$(CXX)' FLAGS='$(COMPILE_FLAGS)' LINK_FLAGS='$(REQUIRED_LINK_FLAGS) $(LDFLAGS)' \
                 INSTALL_DEPS='$(INSTALL_DEPS)' sh framework/build/libraries.sh $(LIBRARY_FLAGS) $(LIBRARY_GROUPS)

# When the compiler or its flags change, the libraries are looked for again and objects are rebuilt.
FLAGS_STAMP := $(OBJECT_DIR)/flags
.PHONY: always
$(FLAGS_STAMP): always
	@mkdir -p $(@D)
	@echo '$(CXX) $(COMPILE_FLAGS)' | cmp -s - $@ || echo '$(CXX) $(COMPILE_FLAGS)' > $@

$(LIBRARY_FLAGS): $(FLAGS_STAMP) framework/build/libraries.txt
	@$(FIND_LIBRARIES)

$(sort $(call objects_of,$(TEST_SOURCES))): | $(OBJECT_DIR)/has-doctest
$(OBJECT_DIR)/has-doctest: $(LIBRARY_FLAGS)
	@$(FIND_LIBRARIES) tests && touch $@

$(PRECOMPILED).gch: framework/build/precompiled.h $(FLAGS_STAMP) | $(LIBRARY_FLAGS)
	@cp $< $(PRECOMPILED)
	@$(COMPILE) -x c++-header $(PRECOMPILED) -o $@

USE_PRECOMPILED = -include $(PRECOMPILED)
FILE_FLAGS = $(USE_PRECOMPILED)
$(OBJECT_DIR)/framework/image/exr_file.o: FILE_FLAGS = $(OPENEXR_FLAGS)
$(OBJECT_DIR)/%avx2.o: FILE_FLAGS = $(AVX2_FLAGS)
$(OBJECT_DIR)/%avx512.o: FILE_FLAGS = $(AVX512_FLAGS)
# No render spends its time in these. They compile a quarter faster when they are optimised less, and run no slower.
$(addprefix $(OBJECT_DIR)/,%/window.o src/cli/%.o src/teach/%.o): LATE_FLAGS = $(if $(filter -O2 -O3,$(CXXFLAGS)),-O1)
# Tests spend their time in the library, so they are compiled for the speed of the build.
$(OBJECT_DIR)/tests/unit/%.o $(OBJECT_DIR)/tests/cli/%.o $(OBJECT_DIR)/tests/main.o: LATE_FLAGS = -Og
# The stand-in student's path tracer is a header, which this compiles.
$(OBJECT_DIR)/tests/unit/teach/student.o: LATE_FLAGS =

$(OBJECT_DIR)/%.o: %.cpp $(PRECOMPILED).gch
	@mkdir -p $(@D)
	@echo "compiling $<"
	@$(COMPILE) $(FILE_FLAGS) $(LATE_FLAGS) -MMD -MP -c $< -o $@

# The list is rewritten only when it changes.
.PRECIOUS: $(OBJECT_DIR)/%/joined.cpp
$(OBJECT_DIR)/%/joined.cpp: always
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(foreach file,$(JOINED_SOURCES),$(if $(filter $*/,$(call unit_of,$(file))),$(file))) > $@.new
	@cmp -s $@.new $@ && rm $@.new || mv $@.new $@

$(OBJECT_DIR)/%/joined.o: $(OBJECT_DIR)/%/joined.cpp $(PRECOMPILED).gch
	@echo "compiling $*/"
	@$(COMPILE) $(FILE_FLAGS) $(LATE_FLAGS) -Wno-subobject-linkage -Wno-unknown-warning-option -MMD -MP -c $< -o $@

$(OBJECT_DIR)/manifest.o: framework/build/windows.manifest $(FLAGS_STAMP)
	@echo '1 24 "$<"' | $(WINDRES) -O coff -o $@

$(PROGRAM) $(TEST_PROGRAM): $(RESOURCES)

$(PROGRAM): $(call objects_of,$(PROGRAM_LINK_ORDER))
	@echo "linking $@"
	@$(LINK)

$(TEST_PROGRAM): $(call objects_of,$(TEST_LINK_ORDER))
	@echo "linking $@"
	@$(LINK)

-include $(shell find $(OBJECT_DIR) -name '*.d' 2>/dev/null)
