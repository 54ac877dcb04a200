#!/bin/bash
# Gradescope runs this once, as root, when it builds the autograder's image. Add what your students' work needs.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
apt-get update
apt-get install -y --no-install-recommends g++ make cmake bubblewrap libseccomp2 unzip python3 python3-pil python3-numpy \
    python3-matplotlib python3-tqdm xvfb libgl1-mesa-dri freeglut3-dev libglu1-mesa-dev libglew-dev libfreeimage-dev \
    libglm-dev libeigen3-dev libpng-dev libembree-dev clang
chmod +x /autograder/source/bin/* /autograder/source/lib/ld-linux*
