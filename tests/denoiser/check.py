"""check.py PROGRAM: denoising must at least halve a noisy picture's distance from one of many samples."""
import subprocess
import sys
import tempfile
from pathlib import Path

WIDTH, HEIGHT = 96, 72


def render(program: str, *flags: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        picture = Path(folder) / "a.ppm"
        subprocess.run([program, "scd/examples/atelier.scd", str(picture), "--size", f"{WIDTH}x{HEIGHT}", *flags],
                       check=True)
        return picture.read_bytes()[-3 * WIDTH * HEIGHT:]


def main(program: str) -> int:
    converged = render(program, "--samples", "512", "--seed", "1")

    def distance(*flags: str) -> float:
        return sum(abs(a - b) for a, b in zip(render(program, "--samples", "8", *flags), converged)) / len(converged)

    noisy, clean = distance(), distance("--denoise")
    print(f"Mean error in levels: {noisy:.1f} as rendered, and {clean:.1f} with --denoise")
    return 0 if clean < noisy / 2 else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
