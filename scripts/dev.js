// Serves from source with Vite as middleware. Pages and procedures reload as they change; jobs need a restart.
import { createServer } from "node:http";
import { ensureInstalled } from "./checkout.js";

ensureInstalled();
process.env.NODE_ENV = "development";
// A helper would serve the last build.
process.env.PROCESSES = "1";

// Vite has to exist before the real server does, so it listens on a stand-in that is handed the upgrades.
const upgrades = createServer();
const vite = await (await import("vite")).createServer({ server: { middlewareMode: true, ws: { server: upgrades } } });
const build = () => vite.ssrLoadModule("virtual:react-router/server-build");

async function createSite(services, server) {
  const listeners = new WeakMap();
  server.on("upgrade", (request, socket, head) => {
    // An open socket would hold up the stop.
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => socket.destroy());
    upgrades.emit("upgrade", request, socket, head);
  });
  process.setMaxListeners(0);

  async function respond(request, response) {
    const { createListener } = await vite.ssrLoadModule("/src/main/http/app.ts");
    if (!listeners.has(createListener)) listeners.set(createListener, createListener(services, { build }));
    listeners.get(createListener)(request, response);
  }
  return (request, response) =>
    vite.middlewares(request, response, () =>
      respond(request, response).catch((error) => response.writeHead(500).end(String(error))),
    );
}

const { runCommand } = await vite.ssrLoadModule("/src/main/cli.ts");
process.exit(await runCommand(["serve", ...process.argv.slice(2)], createSite));
