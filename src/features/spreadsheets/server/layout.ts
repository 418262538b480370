/** What the columns of one kind of sheet can mean. Every kind has "email", and "" for a column that is left out. */
export interface Layout<Target extends string> {
  guess(heading: string): Target;
  targets: Target[];
  labelOf(target: Target): string;
  /** Fails for a value that such a column cannot hold. */
  read(target: Target, cell: string): unknown;
  dates: readonly Target[];
  /** Those that say who a row is about, besides the address. */
  names: readonly Target[];
  /** A row may be about an organization alone. */
  addressIsOptional?: true;
  /** Columns that say nothing without another. */
  partOf?: Partial<Record<Target, Target>>;
  /** Some of its headings, in words. */
  example: string;
  /** What is wrong with a column as a whole. */
  columnFault?(target: Target, heading: string, cells: () => string[]): string | undefined;
}

export const isAddress = (cell: string): boolean => cell.length < 400 && /^[^@]+@[^\s@]+\.[^\s@]+$/.test(cell.trim());
