# Packages from conda-forge, for the denoiser, the benchmark and the portability checks.

# Two runs of micromamba share one cache, and one of them can fail, so they take turns where the system has flock.
IN_TURN = $(if $(shell command -v flock 2> /dev/null),flock '$(BUILD)/conda.lock')

# Recipe that installs the packages $(2) into the folder $(1).
conda_install = command -v micromamba > /dev/null || { echo 'micromamba is needed to install $(2)' >&2; exit 1; }; \
                mkdir -p '$(BUILD)' && \
                $(IN_TURN) micromamba create --yes --quiet --prefix '$(abspath $(1))' --channel conda-forge $(2)
