// How long a password reset takes to reach the mail server while 5,000 announcements are on their way.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { SMTPServer } from "smtp-server";
import { Browser } from "./client.js";
import { median, millisecondsOf, report } from "./figures.js";
import { runFoothold } from "./school.js";

const [PEOPLE, SMTP_MS, TARGET_MS] = [5000, 20, 3000];

const PASSWORD = "Climb-Higher-27";

async function startMailServer() {
  const received = new Map();
  const server = new SMTPServer({
    ...{ authOptional: true, disabledCommands: ["STARTTLS"], disableReverseLookup: true, closeTimeout: 100 },
    onData(stream, { envelope }, done) {
      const [{ address }] = envelope.rcptTo;
      stream.resume().on("end", () => {
        received.set(address, (received.get(address) ?? 0) + 1);
        setTimeout(done, SMTP_MS);
      });
    },
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, received, url: `smtp://127.0.0.1:${server.server.address().port}` };
}

export async function measureAnnouncements(folder) {
  console.log(
    `\nPassword resets beside ${PEOPLE.toLocaleString("en-US")} announcements (target: under ${TARGET_MS} ms)`,
  );
  const [mail, PORT] = [await startMailServer(), String(await getPort({ host: "127.0.0.1" }))];
  const app = runFoothold(folder, ["serve"], {
    PORT,
    RATE_LIMITS: "off",
    SMTP_URL: mail.url,
    DATA_DIR: `data-${Date.now()}`,
  });
  try {
    const token = /\/setup\/(\S+)/.exec(await app.says("/setup/"))[1];
    const admin = new Browser(`http://127.0.0.1:${PORT}`);
    const email = "admin@example.com";
    await admin.json("POST", `/api/v1/setup/${token}`, {
      schoolName: "Bench",
      timeZone: "UTC",
      first: "Ada",
      last: "Admin",
      email,
      password: PASSWORD,
      confirmPassword: PASSWORD,
    });
    const form = new FormData();
    const rows = Array.from({ length: PEOPLE }, (_, n) => `Sam,Okoro,${n}@example.com,FullStack`);
    form.append("file", new File([["first,last,email,course", ...rows].join("\n")], "people.csv"));
    const encoded = new Response(form);
    await admin.send(
      "POST",
      "/api/v1/candidates/import",
      Buffer.from(await encoded.arrayBuffer()),
      encoded.headers.get("content-type"),
    );
    const { id: viewId } = await admin.json("POST", "/api/v1/people-views", { name: "Everybody" });

    const waits = [];
    const total = await millisecondsOf(async () => {
      await admin.json("POST", "/api/v1/announcements", { viewId, subject: "Open evening", text: "Hello {first}" });
      while (mail.received.size <= PEOPLE) {
        const before = mail.received.get(email);
        waits.push(
          await millisecondsOf(async () => {
            await admin.json("POST", "/api/v1/password-resets", { email });
            while (mail.received.get(email) === before) await sleep(10);
          }),
        );
        await sleep(5000);
      }
    });
    const twice = [...mail.received].filter(([to, count]) => to !== email && count > 1).length;
    report(
      `${waits.length} resets`,
      `median ${median(waits).toFixed(0)} ms, slowest ${Math.max(...waits).toFixed(0)} ms`,
      Math.max(...waits) < TARGET_MS,
    );
    report("All announcements", `${(total / 1000).toFixed(0)} s, ${twice} sent twice`, twice === 0);
  } finally {
    app.child.kill();
    await app.ended;
    mail.server.close();
  }
}
