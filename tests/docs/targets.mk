# `make test-docs` runs the scenes and commands that the README and docs/ show. It needs GNU parallel.

.PHONY: test-docs
test-docs: $(PROGRAM)
	$(PYTHON) tests/docs/check_docs.py '$(PROGRAM)'
