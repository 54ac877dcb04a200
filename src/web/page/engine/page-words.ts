// The library's messages advise flags and commands. This gives what does the same in the page.

const equivalents: [advice: RegExp, inPage: string][] = [
  [/compare with --depth (\d+)/g, "set Bounces to $1 in Settings"],
  [/use --depth (\d+), say,/g, "set Bounces in Settings, to $1 say,"],
  [/(?:use|give its) --depth\b(?! \d)/g, "set Bounces in Settings"],
  [/--depth (\d+)/g, "Bounces $1 in Settings"],
  [/--samples (\d+)/g, "Samples $1 in Settings"],
  [/with --size WxH/g, "in Settings"],
  [/use --(dialect|exposure) (\S*\w)/g, "write (Settings ($1 $2)) in the scene"],
  [/ or --shading/g, ""],
  [/`raytracer coach[^`]*`/g, "The Coach tab"],
];

/** What the user wrote stands in quotes, and stays as it is. */
const quoted = /(?<!\w)'[^']*'(?!\w)/g;
const flagOrCommand = /(^|[\s(`])--[a-z]{2}|`raytracer /;

/** A sentence, or a clause after a semicolon, whose advice has no equivalent is left out. */
export function inPageWords(text: string): string {
  const advises = (words: string) => flagOrCommand.test(words.replaceAll(quoted, ""));
  if (!advises(text)) return text;
  const reworded = equivalents.reduce((words, [advice, inPage]) => words.replaceAll(advice, inPage), text);
  return reworded
    .split(/(?<=\.)(?=\s)|(?=; )/)
    .filter((part) => !advises(part))
    .join("")
    .trim();
}
