import { spawn } from "node:child_process";
import { once } from "node:events";
import { constants } from "node:os";
import type { Writable } from "node:stream";
import { CODE_LIMITS } from "~/platform/code";
import { startIdleClock } from "./idle-clock";

export interface Command {
  program: string;
  args: string[];
  /** Readable on descriptors 3, 4 and so on. */
  files: (string | Uint8Array)[];
  user?: { uid: number; gid: number } | undefined;
  maxOutputBytes?: number;
  idleSeconds?: number;
}

export interface Exit {
  /** What stopped it, if not itself. */
  limit: "time_limit" | "output_limit" | undefined;
  succeeded: boolean;
  stdout: Buffer;
  stderr: string;
}

/** What the kernel sends when processor time is up. A wrapper passes them on as 128 plus their number. */
const CPU_SIGNALS = ["SIGXCPU", "SIGKILL"] as const;

/** Runs at low priority and with an empty environment, and is killed when it takes too long or prints too much. */
export async function runLimited(command: Command): Promise<Exit> {
  const {
    program,
    args,
    files,
    user,
    maxOutputBytes = CODE_LIMITS.outputBytes,
    idleSeconds = CODE_LIMITS.idleSeconds,
  } = command;
  const child = spawn("/usr/bin/env", ["nice", "-n", "10", program, ...args], {
    ...user,
    cwd: "/",
    env: {},
    stdio: ["ignore", "pipe", "pipe", ...files.map(() => "pipe" as const)],
  });
  let limit: Exit["limit"];
  function stop(reason: Exit["limit"]): void {
    limit ??= reason;
    child.kill("SIGKILL");
  }

  let room = maxOutputBytes;
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream?.on("data", (chunk: Buffer) => {
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room < 0) stop("output_limit");
    });
    return chunks;
  });
  for (const [index, content] of files.entries()) {
    // A process that dies at once never reads them, which its exit already says.
    (child.stdio[3 + index] as Writable).on("error", () => {}).end(content);
  }

  const stopClock = startIdleClock(child.pid, idleSeconds, () => stop("time_limit"));
  const [code, signal] = await once(child, "close").finally(stopClock);
  if (CPU_SIGNALS.some((name) => signal === name || code === 128 + constants.signals[name])) limit ??= "time_limit";
  return { limit, succeeded: code === 0, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() };
}
