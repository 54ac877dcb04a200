# `make corpus` checks the program against other people's scenes and images, which are kept outside the project.

SHARED ?= ../shared
# The groups of images to compare on every vector path. The others are compared on the best path only.
EVERY_PATH ?= course

.PHONY: corpus
corpus: $(PROGRAM)
	$(PYTHON) tests/corpus/check.py $(PROGRAM) $(SHARED) --every-path $(EVERY_PATH)

.PHONY: corpus-weekend
corpus-weekend: $(PROGRAM)
	$(PYTHON) tests/corpus/weekend.py $(PROGRAM) $(SHARED)/weekend/cases.tsv
