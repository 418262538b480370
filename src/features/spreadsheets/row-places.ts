/** Where a row stands in a file. `tab` is given only when several tabs are read. */
export interface RowPlace {
  row: number;
  tab?: string | undefined;
}

/** Such as "5", or "5 of “Evening”". */
export function rowName({ row, tab }: RowPlace): string {
  return tab === undefined ? String(row) : `${row} of “${tab}”`;
}

/** How `skipRows` names a row: "5", or "2:5" in the second of the tabs that hold people. */
export function rowKey({ row, tab }: RowPlace, tabs: { name: string }[]): string {
  return tab === undefined ? String(row) : `${tabs.findIndex(({ name }) => name === tab) + 1}:${row}`;
}

/** Such as "B5". Columns count from 0. */
export function cellName(column: number, row: number): string {
  const letters = (index: number): string =>
    (index >= 26 ? letters(Math.floor(index / 26) - 1) : "") + String.fromCharCode(65 + (index % 26));
  return `${letters(column)}${row}`;
}
