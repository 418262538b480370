import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Socket } from "node:net";
import { join } from "node:path";
import type { Config } from "~/platform/server/config";
import type { Services } from "~/platform/server/context";
import { PACKAGE_ROOT } from "~/platform/server/package-root";
import { shareFiguresWith } from "./figures";

/** The wait doubles while helpers die before they are ready. */
const RESTART_MS = { first: 1000, longest: 60_000 };

/** What a helper is told when it asks. */
export interface Briefing {
  config: Config;
  databaseUrl: string;
}

export interface Helpers {
  /** Until each has got ready or has died, they take the processor from whoever comes. */
  started: Promise<unknown>;
  /** Gives connections to each process in turn, this one included. */
  shareOut(socket: Socket, takeHere: (socket: Socket) => void): void;
  stop(): Promise<void>;
}

/** More processes that answer requests, so that one command uses the machine's cores. One that dies is started again. */
export function startHelpers({ config, secret, log }: Services, databaseUrl: string): Helpers {
  const [running, ready] = [new Set<ChildProcess>(), new Set<ChildProcess>()];
  let [turn, stopping, restartMs] = [0, false, RESTART_MS.first];

  function start(settle: () => void = () => {}): void {
    if (stopping) return;
    const helper = fork(join(PACKAGE_ROOT, "bin/foothold.js"), ["help-serving"]);
    running.add(helper);
    helper.on("error", (error) => log.warn({ error }, "a helper process could not be reached"));
    helper.on("message", (message) => {
      if (message === "started") helper.send({ config: { ...config, secret }, databaseUrl } satisfies Briefing);
      if (message === "stopping") ready.delete(helper);
      if (message !== "ready") return;
      ready.add(helper);
      settle();
      restartMs = RESTART_MS.first;
      shareFiguresWith(helper);
      log.info({ pid: helper.pid }, "a helper process is ready");
    });
    helper.once("close", (code) => {
      settle();
      for (const helpers of [running, ready]) helpers.delete(helper);
      if (code !== 0 && !stopping) log.error({ code }, "a helper process has died, and is being started again");
      setTimeout(start, restartMs).unref();
      restartMs = Math.min(2 * restartMs, RESTART_MS.longest);
    });
  }

  return {
    started: Promise.all(
      Array.from({ length: config.processes - 1 }, () => new Promise<void>((settle) => start(settle))),
    ),
    shareOut(socket, takeHere) {
      const helper = [...ready][turn++ % (ready.size + 1)];
      if (helper?.connected) helper.send("connection", socket, (error) => error && socket.destroy());
      else takeHere(socket);
    },
    async stop() {
      stopping = true;
      await Promise.all([...running].map((helper) => helper.kill() && once(helper, "close")));
    },
  };
}
