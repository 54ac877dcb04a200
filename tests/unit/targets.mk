# `make test-coach` holds `coach` against a bug-free program at each unfinished stage, for 20 seeds.
# `make test` tries only some stages, with one seed each.

.PHONY: test-coach
test-coach: $(TEST_PROGRAM)
	COACH_SEEDS=20 $(TEST_PROGRAM) --test-case='coach: an unfinished*'
