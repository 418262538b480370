import { readAmount, readNumber } from "~/platform/sheet-values";
import type { Line } from "./tabs";

/** A rule, a footnote or a sentence. */
const NO_NAME = /^[^\p{L}\p{N}]*$|^\*|: |(\S+\s+){9}/u;

const LABEL =
  /^((grand|sub|class|overall|cohort) ?)?(totals?|sum|count|average|avg\.?|mean|median|min(imum)?|max(imum)?)( of .*| \(.*\)| (score|grade|points|students))?:?$|^points possible$|^(test student|student, test)$| (sub)?total$/i;

const isFigure = (cell: string): boolean =>
  (readNumber(cell) ?? readAmount(cell.replace(/\p{Sc} ?| ?[A-Z]{3}$/gu, "").trim())) !== undefined;

const isUnit = (cell: string): boolean => /^[([].*[)\]]$|^(text|name|required|optional)$/i.test(cell);

/**
 * The rows of one tab that gradebooks and people put around their people: units, totals, points and notes.
 * A row with somebody's name and no address is a mistake, and is not among them.
 */
export function nonPeople(lines: Line[], nameColumns: number[], addressIsOptional = false): Set<Line> {
  const hasAddress = ({ cells }: Line): boolean => cells.some((cell) => cell.includes("@"));
  const [first, last] = [lines.findIndex(hasAddress), lines.findLastIndex(hasAddress)];
  function isNobody(line: Line, index: number): boolean {
    if ((first < 0 && !addressIsOptional) || hasAddress(line)) return false;
    const values = line.cells.filter(Boolean);
    const names = nameColumns.flatMap((column) => line.cells[column] || []);
    if (LABEL.test(names.length > 0 ? names.join(" ") : (values[0] ?? ""))) return true;
    // A figure or a few words may be an organization, such as 3M.
    if (addressIsOptional) return values.length === 1 && NO_NAME.test(values[0] ?? "");
    if (index < first) return names.every(isUnit);
    const isNote = values.length === 1 && /[\d:*]|(\S+\s+){4}/.test(values[0] ?? "");
    return index > last && (isNote || (names.length === 0 && values.every(isFigure)));
  }
  return new Set(lines.filter(isNobody));
}
