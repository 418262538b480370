/** Looks rows up by a key, in the order given. A key that no row has gives none. */
export function groupedBy<Row>(rows: readonly Row[], keyOf: (row: Row) => string): (key: string) => Row[] {
  const groups = new Map<string, Row[]>();
  for (const row of rows) {
    const group = groups.get(keyOf(row)) ?? [];
    groups.set(keyOf(row), group);
    group.push(row);
  }
  return (key) => groups.get(key) ?? [];
}

export function perCandidate<Row extends { candidateId: string }>(rows: readonly Row[]): (id: string) => Row[] {
  return groupedBy(rows, ({ candidateId }) => candidateId);
}

export function candidateIdsOf(rows: readonly { candidateId: string }[]): string[] {
  return [...new Set(rows.map(({ candidateId }) => candidateId))];
}

export function idsOf(rows: readonly { id: string }[]): string[] {
  return rows.map(({ id }) => id);
}
