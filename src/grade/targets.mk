# The grader's part of `make install`: the command raytracer-grade, and what it runs.

INSTALLED_GRADER = $(DESTDIR)$(PREFIX)/bin/raytracer-grade
INSTALLED_GRADER_PARTS = $(DESTDIR)$(PREFIX)/libexec/raytracer

.PHONY: install-grader uninstall-grader
ifeq ($(EXE),)
install: install-grader
uninstall: uninstall-grader
endif

# The outline lets the grader notice copies of this project's sources, without carrying them.
install-grader: | uninstall-grader
	install -d "$$(dirname "$(INSTALLED_GRADER)")" "$(INSTALLED_GRADER_PARTS)" "$(INSTALLED_DATA)/rubrics"
	install -m 755 src/grade/raytracer-grade "$(INSTALLED_GRADER)"
	cp -R src/grade "$(INSTALLED_GRADER_PARTS)"
	rm "$(INSTALLED_GRADER_PARTS)/grade/targets.mk" "$(INSTALLED_GRADER_PARTS)/grade/raytracer-grade"
	-$(PYTHON) -B src/grade/matching/outline.py . > "$(INSTALLED_GRADER_PARTS)/grade/matching/project.outline"
	cp -R tests/grade/rubric.ini $(patsubst %/rubric.ini,%,$(wildcard tests/grade/*/rubric.ini)) \
	    "$(INSTALLED_DATA)/rubrics"
	chmod -R a+rX "$(INSTALLED_GRADER_PARTS)" "$(INSTALLED_DATA)/rubrics"

# Earlier releases also installed `reference` and `student`. The latter is a solution, so it must not stay behind.
uninstall-grader:
	rm -f "$(INSTALLED_GRADER)" "$(INSTALLED_GRADER_PARTS)/reference" "$(INSTALLED_GRADER_PARTS)/student"
	rm -rf "$(INSTALLED_GRADER_PARTS)/grade" "$(INSTALLED_DATA)/rubrics"
	@rmdir "$(INSTALLED_GRADER_PARTS)" 2> /dev/null || true
