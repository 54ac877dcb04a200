// The little that editing needs to know of SCD's text: where its parentheses are.

const parenthesisOrOpaque = /#.*|"[^"\n]*"?|\{[^}]*\}?|[()]/g;

function step(token: string): number {
  return token === "(" ? 1 : token === ")" ? -1 : 0;
}

/** The keywords of the lists that are open at the end of `text`, the outermost first. */
export function openLists(text: string): string[] {
  const starts: number[] = [];
  for (const { 0: token, index } of text.matchAll(parenthesisOrOpaque)) {
    if (token === "(") starts.push(index);
    if (token === ")") starts.pop();
  }
  return starts.map((start) => /^\(\s*(\w*)/.exec(text.slice(start))?.[1] ?? "");
}

/** Of the end of `text`. An expression counts too. */
export function isInCommentOrString(text: string): boolean {
  const line = `${text.slice(text.lastIndexOf("\n") + 1)}(`;
  return [...line.matchAll(parenthesisOrOpaque)].at(-1)?.[0] !== "(";
}

/** Where the list ends that `text` starts inside of. */
export function endOfList(text: string): number {
  let depth = 0;
  for (const match of text.matchAll(parenthesisOrOpaque)) {
    depth += step(match[0]);
    if (depth < 0) return match.index;
  }
  return text.length;
}
