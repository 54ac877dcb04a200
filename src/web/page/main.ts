// Joins the parts of the page. Each listens to the bench, which holds what they share.
import { Bench } from "./bench";
import { byId } from "./dom";
import { Editor } from "./editor/editor";
import { connectFileList } from "./editor/file-list";
import { connectProblems } from "./editor/problems";
import { connectCamera } from "./views/camera";
import { connectMenus, connectSplitter, connectTabs, connectTheme } from "./views/chrome";
import { Coach } from "./views/coach";
import { Diagnose } from "./views/diagnose";
import { Explain } from "./views/explain";
import { connectGallery } from "./views/gallery";
import { connectGraph } from "./views/graph";
import { MyWork } from "./views/my-work";
import { connectOptions } from "./views/options";
import { connectPasses } from "./views/passes";
import { Picture } from "./views/picture";
import { connectReference } from "./views/reference";
import { connectSaving } from "./views/saving";
import { connectSharing } from "./views/sharing";
import { connectTimeline } from "./views/timeline";
import { Drops } from "./work/drops";
import { Session } from "./work/session";
import { connectUploads } from "./work/uploads";

connectTheme();
connectMenus();
connectSplitter();
connectReference();

const bench = new Bench();
const editor = new Editor(bench);
connectFileList(bench, editor);
connectProblems(bench, editor);

const picture = new Picture(bench);
const explain = new Explain(bench, editor);
connectOptions(bench);
connectTimeline(bench);
connectCamera(bench, editor, (x, y) => explain.pick(x, y));
connectSaving(bench, editor, picture.renderer);
connectSharing(bench);

const showPicture = () => {
  chooseTab("picture-view");
  byId("picture").focus();
};
const explainPixel = (x: number, y: number) => {
  showPicture();
  explain.pick(x, y);
};
const session = new Session(bench);
const diagnose = new Diagnose(bench, explainPixel);
const coach = new Coach(bench, session, explainPixel);
const tools = {
  "passes-view": connectPasses(bench, (pass) => {
    showPicture();
    bench.setViewing({ pass });
  }),
  "graph-view": connectGraph(bench, editor),
  "diagnose-view": diagnose.tool,
  "coach-view": coach.tool,
};
const chooseTab = connectTabs((chosen) => {
  for (const [panel, tool] of Object.entries(tools)) tool.setShown(panel === chosen);
});

bench.on("open", () => {
  if (!new URLSearchParams(location.hash.slice(1)).has("weekend")) return;
  diagnose.choose("book");
  chooseTab("diagnose-view");
});

connectGallery(session);
new MyWork(session);
const drops = new Drops(bench, session, {
  tabs: [coach],
  show: chooseTab,
  diagnose: (picture, isOfOpenScene) => diagnose.take(picture, isOfOpenScene),
});
connectUploads((drop) => drops.take(drop));
