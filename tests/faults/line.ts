import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { afterAll } from "vitest";

/** A line to one of the tests' own servers, which can be cut or can leave callers waiting. */
export async function startLine(serverUrl: string) {
  const server = new URL(serverUrl);
  const callers = new Set<Socket>();
  const held: Socket[] = [];
  let holding = false;
  function pass(caller: Socket) {
    const onward = connect(Number(server.port), "127.0.0.1").on("error", () => caller.destroy());
    caller.on("close", () => onward.destroy());
    caller.pipe(onward).pipe(caller);
  }
  const line = createServer((caller) => {
    callers.add(caller.on("error", () => {}).on("close", () => callers.delete(caller)));
    if (holding) held.push(caller);
    else pass(caller);
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  const { port } = line.address();
  function cut() {
    line.close();
    for (const caller of callers) caller.destroy();
  }
  afterAll(cut);
  return {
    url: `${server.protocol}//127.0.0.1:${port}`,
    waiting: () => held.length,
    hold() {
      holding = true;
    },
    /** Hangs up on those who were waiting. */
    release() {
      holding = false;
      for (const caller of held.splice(0)) caller.destroy();
    },
    cut,
    mend: () => once(line.listen(port, "127.0.0.1"), "listening"),
  };
}
