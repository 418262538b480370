import {
  LARGEST_SUM_TASK,
  PARSE_INTEGER_TASK,
  REVERSAL_TASK,
  SUBSTRING_TASK,
} from "~/features/assessments/server/shipped/cyber-tasks";
import {
  FORM_TASK,
  LONGEST_RUN_TASK,
  STAIRCASE_TASK,
  WINDOW_SIZE_TASK,
} from "~/features/assessments/server/shipped/mixed-tasks";
import type { ShippedTask } from "~/features/assessments/server/shipped/question-bank";
import type { Language, Program } from "~/platform/code";

/** The starter, with `body` in place of its closing hint. */
function solve(task: ShippedTask, language: Language, body: string): [string, Program] {
  const code = (task.starters[language] ?? "").replace(/^( *)(\/\/|#) .*$/m, (_, indent: string) =>
    body.replace(/^/gm, indent),
  );
  return [task.prompt, { language, code }];
}

/** What the fictitious candidates hand in, by the task's prompt. A test runs each through the real sandbox. */
export const SOLUTIONS: Map<string, Program> = new Map([
  solve(
    STAIRCASE_TASK,
    "java",
    'for (int k = 1; k <= n; k++) {\n  System.out.println(" ".repeat(n - k) + "#".repeat(k));\n}',
  ),
  solve(
    LONGEST_RUN_TASK,
    "java",
    `int best = 0, bestEnd = 0, run = 0;
for (int i = 0; i < word.length(); i++) {
  run = i > 0 && word.charAt(i) == word.charAt(i - 1) ? run + 1 : 1;
  if (run > best) { best = run; bestEnd = i; }
}
System.out.println(word.charAt(bestEnd) + " " + best);`,
  ),
  solve(
    FORM_TASK,
    "javascript",
    `app.innerHTML = \`<form>
  <p><label>Name <input name="person" required></label></p>
  <p><label>Email <input name="email" type="email" required></label></p>
  <button>Sign up</button>
</form><output></output>\`;
app.querySelector("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const name = new FormData(event.target).get("person");
  app.querySelector("output").textContent = "Welcome, " + name + "!";
});`,
  ),
  solve(
    WINDOW_SIZE_TASK,
    "javascript",
    'function show() {\n  app.textContent = "Window size: " + innerWidth + " x " + innerHeight;\n}\nwindow.onresize = show;\nshow();',
  ),
  solve(
    PARSE_INTEGER_TASK,
    "javascript",
    "const number = Number(/^ *[+-]?\\d+/.exec(text)?.[0] ?? 0);\nconsole.log(Math.max(-(2 ** 31), Math.min(2 ** 31 - 1, number)));",
  ),
  solve(
    LARGEST_SUM_TASK,
    "python",
    "best = ending_here = numbers[0]\nfor number in numbers[1:]:\n  ending_here = max(number, ending_here + number)\n  best = max(best, ending_here)\nprint(best)",
  ),
  solve(SUBSTRING_TASK, "python", 'print("yes" if wanted.lower() in line.lower() else "no")'),
  solve(REVERSAL_TASK, "python", "print(*reversed(items))"),
]);
