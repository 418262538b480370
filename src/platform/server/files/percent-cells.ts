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

/** A workbook stores 90% as 0.9, and our reader ignores formats. This gives such cells the number that they show. */
export function withPercentsAsShown(workbook: Parts): Parts {
  const styles = percentStyles(workbook[STYLES]?.toString() ?? "");
  if (styles.size === 0) return workbook;
  const parts = { ...workbook };
  for (const [name, bytes] of Object.entries(parts)) {
    if (!/^xl\/worksheets\/[^/]+\.xml$/.test(name)) continue;
    const scaled = bytes.toString().replace(NUMBER_CELL, (cell, tag: string, between: string, value: string) => {
      const isPercent = styles.has(attribute(tag, "s") || "0") && ["", "n"].includes(attribute(tag, "t"));
      return isPercent ? `${tag}${between}${Number(value) * 100}<` : cell;
    });
    parts[name] = Buffer.from(scaled);
  }
  return parts;
}
