// Numbers, times and lists of names, as the page writes them.

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** Names in quotes, of which a long list gives only the first few. */
export function quoteAll(names: string[]): string {
  const shown = names.slice(0, names.length > 4 ? 3 : 4).map((name) => `'${name}'`);
  if (shown.length < names.length) shown.push(count(names.length - shown.length, "other"));
  return new Intl.ListFormat("en-GB").format(shown);
}

export function formatTime(milliseconds: number, timeStyle: "short" | "medium" = "short"): string {
  return new Date(milliseconds).toLocaleString([], { dateStyle: "medium", timeStyle });
}

/** A number or a vector, to six significant digits. JSON has null for a number that is not finite. */
export function formatNumber(value: number | null | (number | null)[]): string {
  if (Array.isArray(value)) return `(${value.map(formatNumber).join(", ")})`;
  return value === null ? "∞" : `${Number(value.toPrecision(6))}`;
}
