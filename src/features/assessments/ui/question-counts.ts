import { plural } from "~/platform/macros";
import { listed } from "~/platform/speech";

export function questionCounts({ choiceCount, taskCount }: { choiceCount: number; taskCount: number }): string {
  return listed([
    ...(choiceCount > 0
      ? [plural(choiceCount, { one: "# multiple-choice question", other: "# multiple-choice questions" })]
      : []),
    ...(taskCount > 0 ? [plural(taskCount, { one: "# coding task", other: "# coding tasks" })] : []),
  ]);
}
