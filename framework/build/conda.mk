# Packages from conda-forge, for the denoiser, the benchmark and the portability checks.

# Recipe that installs the packages $(2) into the folder $(1).
conda_install = command -v micromamba > /dev/null || { echo 'micromamba is needed to install $(2)' >&2; exit 1; }; \
                micromamba create --yes --quiet --prefix '$(abspath $(1))' --channel conda-forge $(2)
