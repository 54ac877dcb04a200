// A worker that holds one copy of the library, and of the scene.
import { baseName, type Files } from "../work/project";
import { type Address, Library } from "./library";
import { serve } from "./remote";
import type {
  BookImage,
  CameraReport,
  CoachReport,
  Course,
  Diagnosis,
  GraphReport,
  Message,
  NodeReport,
  Overview,
  PixelReport,
  Probe,
  ProbePictures,
  SideCamera,
  Size,
  TestCommand,
} from "./replies";
import { SceneLoader } from "./scene-loader";
import type { Linear, View } from "./shot";

/** Whole rows of the picture, from `y` on. `colors` is the mean of the `first` samples, and `count` more are wanted. */
export interface Band extends Size {
  y: number;
  first: number;
  count: number;
  colors?: Float32Array;
}

let library: Library;
let loader: SceneLoader;

/** A function of the library once it is aimed at the view. */
function aimed<Rest extends unknown[], Result>(work: (...rest: Rest) => Result) {
  return (view: View, ...rest: Rest): Result => {
    loader.aim(view);
    return work(...rest);
  };
}

/** Runs `work` while there is a file outside the user's folder. */
function withScratchFile<Result>(name: string, data: string | Uint8Array, work: () => Result): Result {
  const path = `/tmp/${name}`;
  library.files.writeFile(path, data);
  try {
    return work();
  } finally {
    library.files.unlink(path);
  }
}

/** Makes `picture` the one that the library diagnoses. */
async function readPicture(picture: File): Promise<Size> {
  const name = baseName(picture.name);
  const bytes = new Uint8Array(await picture.arrayBuffer());
  return withScratchFile(name, bytes, () => library.call<Size>("read_image", "/tmp", name));
}

const ofScene = {
  report: (view: View) => loader.report(view),
  measure: (view: View) => loader.aim(view),

  trace: aimed((band: Band, develops: boolean) => {
    library.putLinear(band);
    const colors = library.takeColors(library.call("refine", 0, band.y, band.first, band.count));
    return { colors, image: develops ? library.takeBitmap(library.call("develop")) : undefined };
  }),

  develop: aimed((linear: Linear) => {
    library.putLinear(linear);
    return library.takeBitmap(library.call("develop"));
  }),

  review: aimed((linear: Linear) => {
    library.putLinear(linear);
    return loader.located(library.call<Message[]>("review"));
  }),

  render: aimed(() => library.takeBitmap(library.call("render"))),

  /** A pass needs no `linear`. */
  save: aimed((extension: string, linear?: Linear) => {
    if (linear) library.putLinear(linear);
    library.call("save", `/tmp/picture.${extension}`);
    return library.takeFile(`/tmp/picture.${extension}`);
  }),

  addToGif: aimed((framesPerSecond: number, isFirst: boolean, isLast: boolean) => {
    library.call("add_to_gif", "/tmp/film.gif", framesPerSecond, isFirst, isLast);
    return isLast ? library.takeFile("/tmp/film.gif") : undefined;
  }),

  explain: aimed((x: number, y: number) => library.call<PixelReport>("explain", x, y)),

  overview: aimed((camera: SideCamera): Overview => {
    const { picture, depths } = library.call<Record<keyof Overview, Address>>("overview", JSON.stringify(camera));
    return { picture: library.takeBitmap(picture), depths: library.takeColors(depths) };
  }),

  graph: aimed(() => library.call<GraphReport>("graph")),
  node: aimed((name: string, first: number, count: number) =>
    library.call<NodeReport | null>("node", name, first, count),
  ),
  camera: aimed((depth: number) => library.call<CameraReport | null>("camera", depth)),
  convert: aimed((path: string) => library.call<string>("convert", path)),

  /** `sheet` has their picture, ours and the wrong pixels, side by side. */
  async diagnose(view: View, picture: File): Promise<{ diagnosis: Diagnosis; sheet: ImageData }> {
    const size = await readPicture(picture);
    const options = { ...view.options, width: `${size.width}`, height: `${size.height}` };
    loader.aim({ ...view, options });
    const { json, sheet } = library.call<{ json: string; sheet: Address }>("diagnose");
    return { diagnosis: JSON.parse(json), sheet: library.takeBitmap(sheet) };
  },
};

/** These need no scene. The shot's files are a student's pictures. */
const ofCoach = {
  courses: (_: View) => library.call<Course[]>("courses"),
  coach: (_: View, course: string) => library.call<CoachReport>("coach", course),
  standIns: (_: View, course: string, dialect: string) => library.call<Probe[]>("stand_ins", course, dialect),

  probePictures(_: View, course: string, probe: string): ProbePictures {
    const { theirs, right } = library.call<{ theirs: Address | null; right: Address }>("probe_pictures", course, probe);
    return { theirs: theirs && library.takeBitmap(theirs), right: library.takeBitmap(right) };
  },
};

/** For Ray Tracing in One Weekend, whose scenes the library knows. */
const ofBook = {
  bookImages: (_: View) => library.call<BookImage[]>("book_images"),

  readPicture: (_: View, picture: File) => readPicture(picture),

  /** Of the last `readPicture`. */
  diagnoseBook: (_: View, image: string, edition: string): Diagnosis =>
    JSON.parse(library.call("diagnose_book", image, edition)),

  /** Of the last `diagnoseBook`. */
  bookSheet(_: View): ImageData | null {
    const sheet = library.call<Address | null>("book_sheet");
    return sheet && library.takeBitmap(sheet);
  },
};

const ofWorker = {
  async start(module: WebAssembly.Module): Promise<void> {
    library = await Library.start(module);
    loader = new SceneLoader(library);
  },

  setFiles: (files: Files) => loader.setFiles(files),

  /** What SCD allows between `before` and `after`. */
  complete(before: string, after: string): string[] {
    const offset = new TextEncoder().encode(before).length;
    const text = `${before}unknown_word_at_the_cursor${after}`;
    return withScratchFile("typed.scd", text, () => library.call("complete", "/tmp/typed.scd", offset));
  },

  testCommands: () => library.call<TestCommand[]>("test_commands"),
};

export type SceneApi = typeof ofScene & typeof ofCoach & typeof ofBook;
export type TracerApi = SceneApi & typeof ofWorker;
serve({ ...ofScene, ...ofCoach, ...ofBook, ...ofWorker });
