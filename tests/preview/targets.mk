# `make test-preview` works the window of --show with xdotool, on an X server of its own.

.PHONY: test-preview
test-preview: $(PROGRAM)
	@for tool in xvfb-run xauth xdotool xwd; do command -v $$tool > /dev/null || { \
	    echo "$$tool is missing: install the packages xvfb, xauth, xdotool and x11-apps" >&2; exit 1; }; done
	RAYTRACER='$(abspath $(PROGRAM))' xvfb-run --auto-servernum --server-args='-screen 0 800x600x24 -noreset' \
	    $(PYTHON) -B tests/preview/test_window.py $(TESTS)
