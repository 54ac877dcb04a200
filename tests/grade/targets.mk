# `make grade` grades this project, a SUBMISSION or a folder of SUBMISSIONS. `make autograder` packs the grader
# for Gradescope, `make test-grade` tests it, and `make bench-grade` times it on a class of STUDENTS mocks.
# `make kit` writes a COURSE's assignment.

.PHONY: grade autograder kit test-grade bench-grade
STUDENT := $(BUILD)/student

# A system's package of Pillow serves only the system's Python, which need not be the first on the path.
PILLOW_PYTHON = $(firstword $(shell for python in $(PYTHON) /usr/bin/python3; do \
                                        $$python -c 'import PIL' 2>/dev/null && echo $$python; done) $(PYTHON))

$(call objects_of,$(STUDENT_SOURCES)): FILE_FLAGS =
$(STUDENT): $(call objects_of,$(STUDENT_SOURCES))
	@echo "linking $@"
	@$(LINK)

GRADER = PYTHONPATH=src $(PILLOW_PYTHON) -B -m grade --rubrics tests/grade --raytracer $(PROGRAM)
# The option --$(1), if the variable $(2) is set.
grade_option = $${GRADE_$(2):+"--$(1)=$$GRADE_$(2)"}

# Students choose their folders' names, so these reach the shell through the environment and are never expanded.
GRADE_VARIABLES := SUBMISSION SUBMISSIONS RUBRIC OVERRIDES ONLY JOBS SANDBOX SHARE STUDENT_NAME DEADLINE RESULTS SEED
GRADE_VARIABLES += COURSE KIT
unexport $(GRADE_VARIABLES)
$(foreach name,$(GRADE_VARIABLES),$(eval grade autograder kit: export GRADE_$(name) = $$(value $(name))))

grade: $(PROGRAM)
	@$(GRADER) --out $(BUILD)/grade $(call grade_option,submission,SUBMISSION) \
	    $(call grade_option,submissions,SUBMISSIONS) $(call grade_option,rubric,RUBRIC) \
	    $(call grade_option,overrides,OVERRIDES) $(call grade_option,only,ONLY) $(call grade_option,jobs,JOBS) \
	    $(call grade_option,sandbox,SANDBOX) $(call grade_option,share,SHARE) $(call grade_option,name,STUDENT_NAME) \
	    $(call grade_option,deadline,DEADLINE) $(call grade_option,out,RESULTS) $(call grade_option,seed,SEED) \
	    $(if $(filter-out 0,$(FRESH)),--fresh)

# The stand-in student's folder holds only the filled gaps, so it is handed in together with the kit's starter.
ifeq ($(abspath $(value SUBMISSION)),$(abspath tests/grade/student))
grade: export GRADE_SUBMISSION = $(BUILD)/example/student
grade: $(BUILD)/example/student
endif
$(BUILD)/example/student: always
	@rm -rf $@ && mkdir -p $@/src/grade/kit/starter && cp tests/grade/student/* $@
	@cp -R $(addprefix src/grade/kit/starter/,support cs184 cse167) $@/src/grade/kit/starter

autograder: $(PROGRAM)
	@$(GRADER) --autograder $(BUILD)/autograder.zip $(call grade_option,rubric,RUBRIC) \
	    $(call grade_option,deadline,DEADLINE) $(call grade_option,seed,SEED)

kit: $(PROGRAM)
	@$(GRADER) --kit "$${GRADE_KIT:-$(BUILD)/kit/$${GRADE_COURSE:-cs184}}" $(call grade_option,course,COURSE) \
	    $(call grade_option,deadline,DEADLINE) $(call grade_option,seed,SEED)

test-grade: $(PROGRAM) $(STUDENT)
	PYTHONPATH=src RAYTRACER='$(abspath $(PROGRAM))' STUDENT='$(abspath $(STUDENT))' \
	    $(PILLOW_PYTHON) -B -m unittest discover --start-directory tests/grade/tests --top-level-directory tests/grade $(TESTS)

bench-grade: $(PROGRAM) $(STUDENT)
	@$(PILLOW_PYTHON) -B tests/grade/bench_class.py $(or $(STUDENTS),200) $(STUDENT) env $(GRADER)
