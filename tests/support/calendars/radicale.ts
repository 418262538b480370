import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import getPort from "get-port";
import ICAL from "ical.js";
import { findOnPath } from "~/platform/server/system-packages";
import { scratchFolder } from "~tests/support/scratch";
import { calendarText } from "./events";

export const APP_PASSWORD = "pässwörd-for-apps-71";

/** A real CalDAV server with these users, who all have APP_PASSWORD. */
export async function startRadicale(usernames: string[]) {
  const program = findOnPath("radicale");
  if (!program)
    throw new Error("The calendar tests need Radicale. Install it, for example with pipx install radicale.");
  const folder = scratchFolder();
  const host = `127.0.0.1:${await getPort({ host: "127.0.0.1" })}`;
  const [users, config] = [join(folder.path, "users"), join(folder.path, "config")];
  writeFileSync(users, usernames.map((name) => `${name}:${APP_PASSWORD}`).join("\n"));
  const settings = {
    server: [`hosts = ${host}`],
    auth: ["type = htpasswd", `htpasswd_filename = ${users}`, "htpasswd_encryption = plain", "delay = 0"],
    rights: ["type = owner_only"],
    storage: [`filesystem_folder = ${join(folder.path, "collections")}`],
    logging: ["level = info"],
  };
  writeFileSync(
    config,
    Object.entries(settings)
      .flatMap(([name, lines]) => [`[${name}]`, ...lines])
      .join("\n"),
  );
  let child: ReturnType<typeof spawn>;

  async function resume() {
    child = spawn(program, ["--config", config], { stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    await new Promise((resolve, reject) => {
      child.stderr.on("data", (chunk) => {
        log += chunk;
        if (log.includes("server ready")) resolve(undefined);
      });
      child.on("exit", () => reject(new Error(`Radicale did not start:\n${log}`)));
    });
  }

  async function pause() {
    if (child.kill()) await once(child, "exit");
  }

  async function addCalendar(username: string, name: string) {
    const url = `http://${host}/${username}/${randomUUID()}/`;
    async function send(method: string, path: string, body?: string) {
      const authorization = `Basic ${Buffer.from(`${username}:${APP_PASSWORD}`).toString("base64")}`;
      const response = await fetch(url + path, { method, body, headers: { authorization } });
      if (!response.ok) throw new Error(`${method} gave ${response.status}: ${await response.text()}`);
      return response.text();
    }
    const properties = `<set xmlns="DAV:"><prop><displayname>${name}</displayname></prop></set>`;
    await send("MKCALENDAR", "", `<mkcalendar xmlns="urn:ietf:params:xml:ns:caldav">${properties}</mkcalendar>`);
    return {
      url,
      send,
      /** One object, of events given as their lines. Its name has no .ics, which tsdav would skip by default. */
      add: (...events: string[][]) => send("PUT", randomUUID(), calendarText(events, randomUUID())),
      events: async () => new ICAL.Component(ICAL.parse(await send("GET", ""))).getAllSubcomponents("vevent"),
    };
  }

  await resume();
  return { host, url: `http://${host}`, addCalendar, pause, resume, stop: () => pause().finally(folder.remove) };
}
