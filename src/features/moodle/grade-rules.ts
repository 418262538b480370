import { wordsOf } from "./names";

export interface GradeItem {
  id: number;
  itemname?: string | null | undefined;
  itemtype: string;
  /** For a total, the id of its category. */
  iteminstance?: number | null | undefined;
  categoryid?: number | null | undefined;
  graderaw?: number | null | undefined;
  grademin?: number | null | undefined;
  grademax?: number | null | undefined;
  gradeishidden?: boolean | null | undefined;
  gradehiddenbydate?: boolean | null | undefined;
  gradeneedsupdate?: boolean | null | undefined;
}

const ENTITIES = { "&lt;": "<", "&gt;": ">", "&quot;": '"', "&#039;": "'", "&amp;": "&" };

/** Moodle sends names as HTML, and totals without one. */
export function itemName({ id, itemname, itemtype }: GradeItem): string {
  if (!itemname) return itemtype === "course" ? "Course total" : `Category total ${id}`;
  return Object.entries(ENTITIES).reduce((name, [entity, text]) => name.replaceAll(entity, text), itemname);
}

/** Moodle leaves the range out where the course's user report does not show it. */
export function lacksRange({ graderaw, grademin, grademax }: GradeItem): boolean {
  return graderaw != null && (grademin == null || grademax == null || grademax <= grademin);
}

/** Of one student's items, the totals that are empty though something in them is graded. */
export function withheldTotals(items: GradeItem[]): GradeItem[] {
  const graded = items.filter(({ graderaw }) => graderaw != null);
  return items.filter(
    ({ itemtype, iteminstance, graderaw, gradeishidden }) =>
      graderaw == null &&
      !gradeishidden &&
      graded.some(
        ({ categoryid }) => itemtype === "course" || (itemtype === "category" && categoryid === iteminstance),
      ),
  );
}

/** Extra credit stops at 100. */
function percentage(item: GradeItem): number | undefined {
  const { graderaw, grademin, grademax } = item;
  if (item.gradeishidden || item.gradehiddenbydate || item.gradeneedsupdate) return undefined;
  if (graderaw == null || grademin == null || grademax == null || grademax <= grademin) return undefined;
  return Math.min(100, Math.max(0, ((graderaw - grademin) / (grademax - grademin)) * 100));
}

/** One student's value for each measure: the mean of its graded items. A measure with none is left out. */
export function measureValues(items: GradeItem[], measureOfItem: Map<number, string | null>): Map<string, number> {
  const graded = new Map<string, number[]>();
  for (const item of items) {
    const [measureId, value] = [measureOfItem.get(item.id), percentage(item)];
    if (measureId && value !== undefined) graded.set(measureId, [...(graded.get(measureId) ?? []), value]);
  }
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
  return new Map([...graded].map(([measureId, values]) => [measureId, Math.round(mean(values) * 100) / 100]));
}

/** The one measure whose words are all in the name, so that "JavaScript quiz" is not taken for Java. */
export function guessMeasure(name: string, measures: { id: string; label: string }[]): string | null {
  const words = wordsOf(name);
  const [match, rival] = measures.filter(({ label }) => {
    const wanted = wordsOf(label);
    return wanted.length > 0 && wanted.every((word) => words.includes(word));
  });
  return match && !rival ? match.id : null;
}
