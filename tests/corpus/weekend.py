"""Score `diagnose --course weekend` on the readers' pictures that a cases.tsv lists, and print each result."""
import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path
from typing import Any


def diagnose(program: Path, picture: Path) -> dict[str, Any]:
    done = subprocess.run([program, "diagnose", "--course", "weekend", picture, "--json"], capture_output=True,
                          text=True, timeout=300)
    if done.returncode not in (0, 1):
        return {"verdict": "error", "image": None, "edition": None, "mistakes": [], "account": done.stderr}
    report: dict[str, Any] = json.loads(done.stdout)
    return report


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("cases", type=Path, help="the cases.tsv, whose folder holds the pictures")
    arguments = parser.parse_args()
    with arguments.cases.open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))

    results = []
    for case in cases:
        report = diagnose(arguments.program.resolve(), arguments.cases.parent / case["picture"])
        results.append((case, report))
        print(f"{case['picture']}\t{case['image']} {case['edition']} {case['label']}\t"
              f"{report['image']} {report['edition']} {report['verdict']} {' '.join(report['mistakes'])}\t"
              f"{case['cause'] if case['label'] == 'wrong' else ''}", flush=True)

    def labelled(label: str) -> list[dict[str, Any]]:
        return [report for case, report in results if case["label"] == label]

    # The causes are sentences, so whether a name is true must be read from the lines above.
    shares = {
        "images recognised": ([case["image"] == report["image"] for case, report in results], 0.9),
        "right pictures called correct": ([report["verdict"] == "correct" for report in labelled("right")], 0.95),
        "varied pictures given no mistake": ([not report["mistakes"] for report in labelled("varied")], 0.95),
        "wrong pictures caught": ([report["verdict"] != "correct" for report in labelled("wrong")], 0.9),
        "wrong pictures given a name": ([bool(report["mistakes"]) for report in labelled("wrong")], 0.5),
    }
    for name, (passed, target) in shares.items():
        print(f"{name}: {sum(passed)} of {len(passed)}, and the target is {target:.0%}")
    return 0 if all(sum(passed) >= target * len(passed) for passed, target in shares.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
