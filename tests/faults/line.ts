import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { afterAll } from "vitest";
import { startSmtp } from "~tests/support/smtp";

/** A real SMTP server behind a line that can be cut, or can leave callers waiting. */
export async function startMailLine() {
  const smtp = await startSmtp();
  const held: Socket[] = [];
  let holding = false;
  function pass(caller: Socket) {
    const onward = connect(Number(new URL(smtp.url).port), "127.0.0.1").on("error", () => caller.destroy());
    caller.pipe(onward).pipe(caller);
  }
  const line = createServer((caller) => {
    caller.on("error", () => {});
    if (holding) held.push(caller);
    else pass(caller);
  });
  await once(line.listen(0, "127.0.0.1"), "listening");
  const { port } = line.address();
  afterAll(() => {
    line.close();
    return smtp.stop();
  });
  return {
    url: `smtp://127.0.0.1:${port}`,
    to: smtp.to,
    waiting: () => held.length,
    hold() {
      holding = true;
    },
    /** Hangs up on those who were waiting. */
    release() {
      holding = false;
      for (const caller of held.splice(0)) caller.destroy();
    },
    cut: () => void line.close(),
    mend: () => once(line.listen(port, "127.0.0.1"), "listening"),
  };
}
