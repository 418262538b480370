import type { Parts } from "./unpack-workbook";

const STYLES = "xl/styles.xml";

/** 0% and 0.00%. */
const BUILT_IN = ["9", "10"];

const attribute = (tag: string, name: string): string => new RegExp(`\\s${name}="([^"]*)"`).exec(tag)?.[1] ?? "";

function percentStyles(xml: string): Set<string> {
  // A quoted or escaped sign is only shown, and scales nothing.
  const custom = (xml.match(/<(\w+:)?numFmt\s[^<]*/g) ?? [])
    .filter((tag) =>
      attribute(tag, "formatCode")
        .replace(/&quot;.*?&quot;|\\./g, "")
        .includes("%"),
    )
    .map((tag) => attribute(tag, "numFmtId"));
  const formats = new Set([...BUILT_IN, ...custom]);
  const styles = xml.split(/<\/?(?:\w+:)?cellXfs\b/)[1]?.match(/<(\w+:)?xf\b[^<]*/g) ?? [];
  return new Set(styles.flatMap((tag, index) => (formats.has(attribute(tag, "numFmtId")) ? String(index) : [])));
}

const NUMBER_CELL = /(<(?:\w+:)?c\s[^<>]*>)((?:<(?:\w+:)?f\b[^<]*(?:<\/(?:\w+:)?f>)?)?<(?:\w+:)?v>)([-+.\dEe]+)</g;

const ERROR_CELL = /(<(?:\w+:)?c\s(?:[^<>]*\s)?)t="e"/g;

/**
 * Our reader ignores formats, and so takes 90% for 0.9, and it takes an error such as #REF! for an empty cell. This
 * gives such cells the value that they show.
 */
export function withCellsAsShown(workbook: Parts): Parts {
  const parts = { ...workbook };
  const styles = percentStyles(parts[STYLES]?.toString() ?? "");
  for (const [name, bytes] of Object.entries(parts)) {
    if (!/^xl\/worksheets\/[^/]+\.xml$/.test(name)) continue;
    if (styles.size === 0 && !bytes.includes('t="e"')) continue;
    const shown = bytes
      .toString()
      .replace(ERROR_CELL, '$1t="str"')
      .replace(NUMBER_CELL, (cell, tag: string, between: string, value: string) => {
        const isPercent = styles.has(attribute(tag, "s") || "0") && ["", "n"].includes(attribute(tag, "t"));
        return isPercent ? `${tag}${between}${Number(value) * 100}<` : cell;
      });
    parts[name] = Buffer.from(shown);
  }
  return parts;
}
