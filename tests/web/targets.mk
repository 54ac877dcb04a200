# The page's tests and benchmark. WEB_TESTS takes Playwright's options, as in WEB_TESTS='--grep share'.

CHROMIUM ?= chromium
FIREFOX ?= firefox-esr
WEB_TEST_PACKAGES := tests/web/node_modules/.package-lock.json
# Its argument names the browser's variable.
PLAYWRIGHT = cd tests/web && RAYTRACER='$(abspath $(PROGRAM))' BUILD='$(abspath $(BUILD))' PYTHON='$(PYTHON)' \
             SHARED='$(abspath $(SHARED))' $(1)="$$(command -v '$($(1))')" npx playwright test

.PHONY: test-web test-web-firefox bench-web lint-web
test-web: web $(PROGRAM) $(WEB_TEST_PACKAGES)
	@$(call PLAYWRIGHT,CHROMIUM) --project tests $(WEB_TESTS)

# Only the tests that are tagged @core.
test-web-firefox: web $(PROGRAM) $(WEB_TEST_PACKAGES)
	@$(call PLAYWRIGHT,FIREFOX) --project firefox $(WEB_TESTS)

bench-web: web $(PROGRAM) $(WEB_TEST_PACKAGES)
	@$(call PLAYWRIGHT,CHROMIUM) --project benchmark --workers 1

lint-web: $(PAGE_PACKAGES) $(WEB_TEST_PACKAGES)
	src/web/node_modules/.bin/tsc --project src/web
	src/web/node_modules/.bin/tsc --project tests/web
	cd src/web && npx biome ci --colors off --error-on-warnings
	cd tests/web && ../../src/web/node_modules/.bin/biome ci --colors off --error-on-warnings
