export function questionCounts({ choiceCount, taskCount }: { choiceCount: number; taskCount: number }): string {
  const counted = (count: number, noun: string): string | false =>
    count > 0 && `${count} ${noun}${count === 1 ? "" : "s"}`;
  return [counted(choiceCount, "multiple-choice question"), counted(taskCount, "coding task")]
    .filter(Boolean)
    .join(" and ");
}
