import { join } from "node:path";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { type Command, type Exit, runLimited } from "./limited-process";

interface Helper extends Pick<Command, "files" | "maxOutputBytes"> {
  /** In the sandbox folder. */
  script: string;
  args?: string[];
  cpuSeconds: number;
  heapMegabytes?: number;
}

/** Runs one of our own scripts in a process that can be killed, for work that would hold up or bloat the server. */
export function runHelper({ script, args = [], cpuSeconds, heapMegabytes = 256, ...command }: Helper): Promise<Exit> {
  return runLimited({
    ...command,
    program: "/bin/sh",
    args: [
      ...["-c", `ulimit -c 0; ulimit -t ${cpuSeconds}; exec "$@"`, "sh", process.execPath],
      ...[`--max-old-space-size=${heapMegabytes}`, join(PACKAGE_ROOT, "sandbox", script), ...args],
    ],
  });
}
