import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import getPort from "get-port";
import { findOnPath, installSystemPackage, isRoot } from "~/platform/server/system-packages";
import { scratchFolder } from "./scratch";

const SECRET = "secret-of-the-test-relay";

export async function installCoturn() {
  if (findOnPath("turnserver")) return;
  await installSystemPackage("coturn", { "apt-get": ["coturn"], dnf: ["coturn"], apk: ["coturn"], brew: ["coturn"] });
  // Debian's package starts a relay on every address, which nobody asked for.
  const stop = ["systemctl", "disable", "--now", "coturn"];
  const [program, ...rest] = isRoot ? stop : ["sudo", "--non-interactive", ...stop];
  if (findOnPath("systemctl")) spawnSync(program, rest);
}

async function answers(port: number) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** A real TURN server on loopback, and the settings that send every call through it. */
export async function startCoturn() {
  const [port, folder] = [await getPort({ host: "127.0.0.1" }), scratchFolder()];
  const options = [
    ...[
      "listening-ip=127.0.0.1",
      "relay-ip=127.0.0.1",
      `listening-port=${port}`,
      "allow-loopback-peers",
      "realm=example.com",
    ],
    ...[
      "use-auth-secret",
      `static-auth-secret=${SECRET}`,
      "no-cli",
      "no-tls",
      "no-dtls",
      "no-multicast-peers",
      "no-rfc5780",
    ],
    ...["log-file", "pidfile", "userdb"].map((name) => `${name}=${join(folder.path, name)}`),
  ];
  const server = spawn("turnserver", ["-n", ...options.map((option) => `--${option}`)], { stdio: "ignore" });
  const exited = once(server, "close");
  while (!(await answers(port))) {
    if (await Promise.race([exited, setTimeout(100)])) throw new Error("coturn did not start.");
  }
  return {
    settings: { TURN_URLS: `turn:127.0.0.1:${port}?transport=udp`, TURN_SECRET: SECRET, TURN_ONLY: "true" },
    async stop() {
      server.kill("SIGKILL");
      await exited.finally(folder.remove);
    },
  };
}
