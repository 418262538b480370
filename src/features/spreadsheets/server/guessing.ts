import { isCellError, meansNothing } from "~/platform/sheet-values";
import { attempt } from "./bad-cells";
import { isAddress, type Layout } from "./layout";
import type { Grid, Line } from "./tabs";

/** Enough to tell what a column holds. */
const SAMPLED_ROWS = 200;

/** Under any other heading, addresses may be a parent's or a referee's. */
const MAY_BE_OWN_ADDRESS =
  /^((sis|student|school) )?(log ?in|user|account|contact|address|id|correo|courriel)?( ?(id|name))?$/i;

const says = (cell = ""): boolean => !meansNothing(cell) && !isCellError(cell);

const mostly = <Item>(items: Item[], test: (item: Item) => boolean): boolean =>
  items.filter(test).length * 2 > items.length;

/** What each column is read as, by its heading where its values agree. `remarks` tell of the guesses not made. */
export function guessTargets<Target extends string>(
  { columns }: Grid,
  lines: Line[],
  layout: Layout<Target>,
): { targets: Target[]; remarks: string[] } {
  const step = Math.ceil(lines.length / SAMPLED_ROWS);
  const sample = lines.flatMap(({ cells }, index) => (index % step === 0 ? [cells] : []));
  const filled = (index: number): string[][] => sample.filter((cells) => says(cells[index]));
  const guesses = columns.map(({ heading }) => layout.guess(heading));
  const remarks: string[] = [];

  function contradiction(target: Target, index: number): string | undefined {
    const values = filled(index).map((cells) => cells[index] ?? "");
    function isUnreadable(cell: string): boolean {
      const causes: string[] = [];
      attempt(causes, "", () => layout.read(target, cell));
      return causes.length > 0;
    }
    const label = layout.labelOf(target);
    const whole: Target | undefined = layout.partOf?.[target];
    // A few wrong values are mistakes, each of which is named in its row.
    if (values.filter(isUnreadable).length > 0.75 * values.length)
      return `values such as “${values.find(isUnreadable)?.slice(0, 60)}” cannot be read as ${label}`;
    if (whole && mostly(filled(index), (cells) => !says(cells[guesses.indexOf(whole)])))
      return `it could be ${label}, but its rows name no ${layout.labelOf(whole).toLowerCase()}`;
    return undefined;
  }

  const targets = columns.map(({ heading, hidden }, index) => {
    const target = guesses[index] ?? ("" as Target);
    // Our own name for a column is no guess.
    const named = heading === target || heading === layout.labelOf(target);
    const why = target && (hidden ? "it is hidden" : !named && contradiction(target, index));
    if (why) remarks.push(`The column “${heading}” is left out: ${why}.`);
    return why ? ("" as Target) : target;
  });
  const addresses = columns.flatMap(({ heading, hidden }, index) =>
    !hidden && MAY_BE_OWN_ADDRESS.test(heading) && mostly(filled(index), (cells) => isAddress(cells[index] ?? ""))
      ? index
      : [],
  );
  const [only] = addresses;
  if (!guesses.includes("email" as Target) && only !== undefined && addresses.length === 1)
    targets[only] = "email" as Target;
  return { targets, remarks };
}
