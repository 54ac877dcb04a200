"""The sections of the benchmark that need no peer."""

import shutil
from xml.etree import ElementTree

import generate
from contest import OWN_SCENES, Bench
from measure import Job, interleave, run_once, with_exact_memory
from report import heading, number, row


def threads(bench: Bench) -> None:
    heading("Threads: ellipsoid_cloud with 64 samples", "Threads", "ms")
    options = ("--size", str(bench.size), "--samples", "64")
    scene = OWN_SCENES / "ellipsoid_cloud.scd"
    results = bench.measure({str(count): bench.render(scene, *options, threads=count) for count in (1, 2)})
    for count, figures in results.items():
        row(count, figures["wall"])
    bench.targets.add("Two threads against one", results["1"]["wall"] / results["2"]["wall"], "at least", 1.85)


def parsing(bench: Bench) -> None:
    heading("Parsing and flattening", "I lines", "File MB", "Parse ms", "Flatten ms", "MB/s", "Peak MB")
    scenes = {f"{count:,}": generate.instance_lines(bench.folder, count) for count in (100_000, 1_000_000)}
    results = bench.measure({name: bench.render(scene, "--size", "8") for name, scene in scenes.items()})
    for name, figures in results.items():
        megabytes = scenes[name].stat().st_size / 1e6
        figures["both"] = figures["parse"] + figures["flatten"]
        figures["rate"] = megabytes / figures["both"] * 1000
        row(name, megabytes, figures["parse"], figures["flatten"], figures["rate"], figures["memory"])
    small, large = results.values()
    bench.targets.add("Parse and flatten 1,000,000 I lines", large["rate"], "at least", 50, " MB/s")
    bench.targets.add("Time for 10 times the lines", large["both"] / small["both"], "at most", 12)
    bench.targets.add("Memory for 10 times the lines", large["memory"] / small["memory"], "at most", 12)


def startup(bench: Bench) -> None:
    scene = (bench.from_corpus("scd/cs184/threespheres.scd") or [generate.instance_lines(bench.folder, 3)])[0]
    heading(f"The fixed cost: {scene.stem} at 8×8", "Program", "ms")
    jobs = {"true": Job([shutil.which("true") or "true"], bench.folder), "ours": bench.render(scene, "--size", "8x8")}
    results = bench.measure(jobs, repeats=10)
    for name, figures in results.items():
        row(name, figures["wall"])
    bench.targets.add("An 8×8 render, over `true`", results["ours"]["wall"] - results["true"]["wall"], "under", 10,
                      " ms")


def diagnosis(bench: Bench) -> None:
    for scene in bench.from_corpus("scd/cs184/ellipsoids.scd"):
        heading(f"Diagnosing {scene.stem} at 512×512", "Picture", "ms")
        pictures = {"With no shadows": ["--no-shadows"], "With its diffuse term alone": ["--pass", "diffuse"]}
        for name, options in pictures.items():
            run_once(bench.render(scene, "--size", "512", *options, output="wrong.bmp"))
            job = Job([str(bench.program), "diagnose", str(scene), "wrong.bmp"], bench.folder, exit_code=1)
            time = interleave({name: job}, bench.runs)[name]["wall"]
            row(name, time)
            bench.targets.add(f"A diagnosis: {name.lower()}", time / 1000, "under", 2, " s")


def weekend(bench: Bench) -> None:
    """A picture that nothing explains uses the whole of the search's budget."""
    heading("Diagnosing a picture of Ray Tracing in One Weekend at 400×225", "Picture", "ms")
    examples = OWN_SCENES.parents[2] / "scd/examples/weekend"
    pictures: dict[str, tuple[str, list[str], int]] = {
        "Shiny metal, right": ("13_metal.scd", [], 0),
        "Depth of field, overexposed": ("22_depth_of_field.scd", ["--exposure", "3"], 1)}
    for name, (scene, options, exit_code) in pictures.items():
        run_once(bench.render(examples / scene, *options, output="image.ppm"))
        command = [str(bench.program), "diagnose", "--course", "weekend", "image.ppm"]
        time = interleave({name: Job(command, bench.folder, exit_code=exit_code)}, bench.runs)[name]["wall"]
        row(name, time)
        bench.targets.add(f"A reader's picture: {name.lower()}", time / 1000, "under", 3, " s")


def coach(bench: Bench) -> None:
    """Judges finished pictures, so that no student's run is in the time."""
    heading("The ladders of `coach`, on a right program's pictures", "Course", "ms")
    for course, most_seconds in {"cs184": 2, "cse167": None, "cse168": 20}.items():
        command = [str(bench.program), "coach", "--course", course]
        run_once(Job([*command, "--scenes", course], bench.folder))
        time = interleave({course: Job([*command, "--pictures", f"{course}/right"], bench.folder)}, bench.runs)
        row(course, time[course]["wall"])
        if most_seconds:
            bench.targets.add(f"The ladder of {course}", time[course]["wall"] / 1000, "under", most_seconds, " s")


def memory(bench: Bench) -> None:
    heading("Memory", "Scene", "Peak MB", "ms")
    scenes = {
        "1,000,000 spheres in a DAG": generate.million_sphere_dag(bench.folder),
        "1,000,000 triangles": generate.mesh_copies(bench.folder, 1_000_000, 1),
        "1,000 instances of them": generate.mesh_copies(bench.folder, 1_000_000, 1000),
    }
    results = bench.measure({name: bench.ours(scene) for name, scene in scenes.items()})
    for name, figures in results.items():
        row(name, figures["memory"], figures["wall"])
    dag, one, thousand = (figures["memory"] for figures in results.values())
    bench.targets.add("Memory for a DAG of 1,000,000 spheres", dag, "under", 500, " MB")
    bench.targets.add("Memory for 1,000,000 triangles", one, "under", 250, " MB")
    bench.targets.add("Memory for 1,000 instances against one", thousand / one, "under", 1.1)


def models(bench: Bench) -> None:
    heading("A JSON scene with its own settings", "Scene", "ms", "Trace ms")
    for scene in bench.from_corpus("json/models-and-spheres.json"):
        figures = bench.measure({"ours": bench.render(scene)})["ours"]
        row(scene.stem, figures["wall"], figures["trace"])


def textures(bench: Bench) -> None:
    heading("Textures (ms; scenes with several samples are only timed)", "Scene", "Whole", "Trace", "Untextured",
            "Ratio")
    ratios = []
    for scene in sorted((bench.corpus / "xml/hw4_textures").glob("**/*.xml")):
        name = scene.parent.name if scene.stem == "scene" else scene.stem
        if any(int(samples.text or 1) > 1 for samples in ElementTree.parse(scene).iter("NumSamples")):
            figures = bench.measure({"ours": bench.render(scene, "--samples", "4")})["ours"]
            row(f"{name}, 4 samples", figures["wall"], figures["trace"], None, None)
            continue
        plain = generate.without_textures(bench.folder, scene)
        results = bench.measure({"textured": bench.render(scene), "plain": bench.render(plain)})
        textured, untextured = results["textured"]["trace"], results["plain"]["trace"]
        ratios.append(textured / untextured)
        row(name, results["textured"]["wall"], textured, untextured, number(ratios[-1], "×"))
    bench.targets.add("Textured against untextured tracing, worst scene", max(ratios, default=None), "at most", 3)


def animation(bench: Bench) -> None:
    size = str(bench.size // 2)
    heading(f"200 frames of a 32,768-triangle asteroid at {size}×{size}", "Format", "ms", "Trace ms", "Ratio",
            "Peak MB", "MB for 20")
    scene = generate.asteroid(bench.folder)
    (bench.folder / "frames").mkdir(exist_ok=True)
    for name, output in [("BMP", "frames/%03d.bmp"), ("PNG", "frames/%03d.png"), ("GIF", "asteroid.gif")]:
        jobs = {frames: with_exact_memory(bench.render(scene, "--size", size, "--frames", frames, output=output))
                for frames in ("0:199:10", "0:199")}
        few, every = bench.measure(jobs).values()
        overhead = every["wall"] / every["trace"]
        row(name, every["wall"], every["trace"], number(overhead, "×"), every["memory"], few["memory"])
        if name == "BMP":
            bench.targets.add("200 BMP frames against their tracing alone", overhead, "at most", 1.15)
        bench.targets.add(f"Memory for 200 {name} frames against 20", every["memory"] / few["memory"], "under", 1.1)
    shutil.rmtree(bench.folder / "frames")
