export interface Period {
  start: Date;
  end: Date;
}

export function overlaps(one: Period, other: Period): boolean {
  return one.start < other.end && other.start < one.end;
}
