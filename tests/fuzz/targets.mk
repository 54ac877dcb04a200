# `make fuzz` runs libFuzzer on each reader, and `make sanitize` runs the tests under the sanitizers.

FUZZ_CXX ?= clang++
FUZZ_SECONDS ?= 300
FUZZ_TARGETS ?= scd expression obj mtl ply smf stl bmp ppm tga hdr exr png jpg test json xml

CHECKED_FLAGS := -O1 -g1 -fno-omit-frame-pointer -fno-sanitize-recover=all
MEMORY_FLAGS := $(CHECKED_FLAGS) -fsanitize=address,undefined,float-cast-overflow -D_GLIBCXX_ASSERTIONS
FUZZ_BUILD := $(BUILD)/fuzz
FUZZ_EXERCISES := $(call objects_of,$(wildcard tests/fuzz/*_exercises.cpp))

.PHONY: fuzz fuzzer sanitize sanitize-memory sanitize-threads sanitized-test

$(TEST_PROGRAM): $(FUZZ_EXERCISES)

# Of src/teach, which is slow to compile, the fuzzer needs only the reader of students' pictures.
$(BUILD)/fuzzer: $(call objects_of,tests/fuzz/main.cpp) $(FUZZ_EXERCISES) \
                 $(patsubst %.cpp,$(OBJECT_DIR)/%.o,$(call sources_in,src/teach/picture)) \
                 $(filter-out $(OBJECT_DIR)/src/teach/%,$(LIBRARY_OBJECTS))
	@echo "linking $@"
	@$(LINK) -fsanitize=fuzzer

fuzzer:
	$(MAKE) BUILD=$(FUZZ_BUILD) CXX='$(FUZZ_CXX)' CXXFLAGS='$(MEMORY_FLAGS) -fsanitize=fuzzer-no-link' \
	    $(FUZZ_BUILD)/fuzzer

# New inputs gather in the first folder, so that a later run goes on from them. The others hold our own files.
fuzz: $(addprefix fuzz-,$(FUZZ_TARGETS))
fuzz-%: fuzzer
	@echo "fuzzing $* for $(FUZZ_SECONDS) s"
	@mkdir -p $(FUZZ_BUILD)/$*
	@FUZZ_TARGET=$* $(FUZZ_BUILD)/fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=8192 \
	    -dict=tests/fuzz/words.dict -artifact_prefix=$(FUZZ_BUILD)/$*- $(FUZZ_BUILD)/$* tests/fuzz/seeds/$* \
	    $(if $(filter scd,$*),scd/examples) 2> $(FUZZ_BUILD)/$*.log || { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"

# The test cases are only callers and take long to compile, so both sanitizers borrow those of the plain build.
CASE_OBJECTS := $(call objects_of,$(filter %_test.cpp,$(TEST_SOURCES)))
sanitized_object = $(if $(filter $(1),$(CASE_OBJECTS)),$(1:$(OBJECT_DIR)/%=$(PLAIN_OBJECTS)/%),$(1))
sanitize_with = $(MAKE) BUILD=$(BUILD)/$@ PROGRAM=$(BUILD)/$@/raytracer PLAIN_OBJECTS=$(OBJECT_DIR) CXXFLAGS='$(1)' \
                sanitized-test

ifdef PLAIN_OBJECTS
$(BUILD)/sanitized-tests: $(foreach object,$(call objects_of,$(TEST_LINK_ORDER)),$(call sanitized_object,$(object))) \
                          $(FUZZ_EXERCISES)
	@echo "linking $@"
	@$(LINK)

# Guard zones make stack frames several times larger, too large for groups that are 2,000 deep in the usual 8 MB.
sanitized-test: $(PROGRAM) $(BUILD)/sanitized-tests
	ulimit -s 32768 && RAYTRACER='$(abspath $(PROGRAM))' $(BUILD)/sanitized-tests $(TESTS)
endif

sanitize:
	$(MAKE) sanitize-memory
	$(MAKE) sanitize-threads

sanitize-memory: $(CASE_OBJECTS)
	+$(call sanitize_with,$(MEMORY_FLAGS))

sanitize-threads: $(CASE_OBJECTS)
	+TSAN_OPTIONS=halt_on_error=1 $(call sanitize_with,$(CHECKED_FLAGS) -fsanitize=thread)
