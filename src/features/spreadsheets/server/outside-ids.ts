import { and } from "drizzle-orm";
import { ownersOf } from "~/features/candidates/server/addresses";
import { candidates } from "~/features/candidates/server/tables";
import { rowName } from "~/features/spreadsheets/row-places";
import type { RowProblem } from "~/features/spreadsheets/schemas";
import type { TransactionScope } from "~/platform/server/context";
import { isAnyOf } from "~/platform/server/database/bulk";
import { meansNothing } from "~/platform/sheet-values";
import { attempt } from "./bad-cells";
import { email, text } from "./cells";
import type { Sheet } from "./sheet";
import type { Line } from "./tabs";

function cellOf({ cells }: Line, column: number, read: (cell: string) => string): string {
  let value = "";
  if (!meansNothing(cells[column] ?? ""))
    attempt([], "", () => {
      value = read(cells[column] ?? "");
    });
  return value;
}

/** The only people whom the caller may learn of. */
export interface Among {
  /** As in "Nobody in this cohort". */
  where: string;
  read(scope: TransactionScope): Promise<string[]>;
}

/**
 * Gives each row whose outside id is on record that person's address, by which every import goes on to match it.
 * Rows that cannot be matched so are taken out, with a problem each.
 */
export async function matchOutsideIds(
  scope: TransactionScope,
  sheet: Sheet<string>,
  among?: Among,
): Promise<RowProblem[]> {
  const at = (wanted: string): number => sheet.columns.findIndex(({ target }) => target === wanted);
  const idColumn = at("externalId");
  if (idColumn < 0) return [];
  if (at("email") < 0) {
    const width = sheet.columns.length;
    for (const { cells } of sheet.rows)
      cells.splice(
        0,
        cells.length,
        ...Array.from({ length: width }, (_, index) => cells[index] ?? ""),
        "",
        ...cells.slice(width),
      );
    sheet.columns = [...sheet.columns, { heading: "Email", target: "email", sample: "" }];
  }
  const addressColumn = at("email");
  const given = sheet.rows.map((line) => ({
    line,
    id: cellOf(line, idColumn, text),
    address: cellOf(line, addressColumn, email),
  }));
  const known = await scope.db
    .select({ id: candidates.id, externalId: candidates.externalId, email: candidates.email })
    .from(candidates)
    .where(
      and(
        isAnyOf(
          candidates.externalId,
          given.map(({ id }) => id),
        ),
        among && isAnyOf(candidates.id, await among.read(scope)),
      ),
    );
  const byId = new Map(known.map((person) => [person.externalId, person]));
  const owners = await ownersOf(
    scope,
    given.map(({ address }) => address),
  );
  const firstWith = new Map<string, (typeof given)[number]>();
  const problems: RowProblem[] = [];

  function refusalOf(row: (typeof given)[number]): string | undefined {
    const { line, id, address } = row;
    const [person, owner, earlier] = [byId.get(id), owners.get(address), firstWith.get(id)];
    if (!id) return undefined;
    if (!person) {
      if (!earlier) firstWith.set(id, row);
      if (earlier && earlier.address !== address)
        return `Row ${rowName(earlier.line.place)} gives the outside id ${id} to somebody else.`;
      return meansNothing(line.cells[addressColumn] ?? "")
        ? `Nobody ${among?.where ?? "on record"} has the outside id ${id}, and the row has no email address.`
        : undefined;
    }
    if (owner && owner.id !== person.id)
      return `The outside id ${id} belongs to ${person.email}, and ${address} is somebody else.`;
    if (address && !owner)
      problems.push({
        ...line.place,
        blocks: false,
        message: `The outside id ${id} belongs to ${person.email}, whose address stays. To change it, edit their record.`,
      });
    if (!owner) line.cells[addressColumn] = person.email ?? "";
    return undefined;
  }

  sheet.rows = given.flatMap((row) => {
    const message = refusalOf(row);
    if (message) problems.push({ ...row.line.place, message, blocks: true });
    return message ? [] : row.line;
  });
  return problems;
}
