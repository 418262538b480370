// How many times slower than the floor each kind of work is.
import { fork } from "node:child_process";
import { once } from "node:events";
import { prepareApplication, startAttempt } from "./applicant.js";
import { Browser } from "./client.js";
import { median, millisecondsOf, report } from "./figures.js";

const CONNECTIONS = 10;

const [WARM_UP_MS, ROUND_MS, ROUNDS] = [3000, 2000, 5];

const get = (path) => (browser) => () => browser.send("GET", path);

const signedIn = (role, then) => async (browser) => then(await browser.signIn(role));

/** Names of people on the list, in turn: a whole name, then a last name. */
async function searchNames(browser) {
  const { items } = await browser.json("GET", "/api/v1/candidates?sort=grade&pageSize=100");
  const searches = items.flatMap(({ first, last }) => [`${first} ${last}`, last]).map(encodeURIComponent);
  let turn = Math.floor(Math.random() * searches.length);
  return () => browser.send("GET", `/api/v1/candidates?q=${searches[turn++ % searches.length]}`);
}

async function openRecords(browser) {
  const { items } = await browser.json("GET", "/api/v1/candidates?sort=grade&pageSize=100");
  let turn = Math.floor(Math.random() * items.length);
  return () => browser.send("GET", `/admin/candidates/${items[turn++ % items.length].id}`);
}

const STAFF = ["admin", "admissions", "coach", "instructor", "finance", "partnerships", "viewer"];

const HOMES = {
  ...Object.fromEntries(STAFF.map((role) => [role, "/today"])),
  employer: "/command_center",
  hr: "/Hiring_Requirements",
  university: "/Student_Progress",
  student: "/student_command_center",
};

/** Each has a name, a target, and what makes a browser's repeated request. */
export async function kindsOfWork() {
  const applying = async (options) => {
    const apply = await prepareApplication(options);
    return (browser) => () => apply(browser);
  };
  return [
    ["Candidate list, whole page of 20", 70, signedIn("admin", get("/admin_view_candidates?pageSize=20"))],
    ["A person's record, whole page", 70, signedIn("admin", openRecords)],
    ["Application page, not from the cache", 45, get("/future-cohorts?first=Sam")],
    ["The same with utm_ parameters", 3, get("/future-cohorts?utm_source=flyer&utm_medium=print")],
    ["The same with an unrelated cookie", 3, (browser) => get("/future-cohorts")(browser.keepCookie("_ga", "GA1.2.3"))],
    ["Home page", 3, get("/")],
    ["Candidate list, API, admin", 7, signedIn("admin", get("/api/v1/candidates"))],
    ["Candidate list, API, employer", 7, signedIn("employer", get("/api/v1/candidates"))],
    ["Name search, API, admin", 10, signedIn("admin", searchNames)],
    ["Name search, API, employer", 10, signedIn("employer", searchNames)],
    ...Object.entries(HOMES).map(([role, path]) => [`Home page of ${role}`, 70, signedIn(role, get(path))]),
    ["Saving an answer", 6, startAttempt],
    ["Application with a 100 KB resume", 25, await applying({ photo: false })],
    ["The same with a 600 × 800 photo", undefined, await applying({ photo: true })],
  ];
}

export async function connect(url, prepare) {
  const browsers = Array.from({ length: CONNECTIONS }, () => new Browser(url));
  const requests = [];
  for (const browser of browsers) requests.push(await prepare(browser));
  return {
    async perSecond(durationMs) {
      const until = performance.now() + durationMs;
      let answered = 0;
      const repeat = async (request) => {
        for (; performance.now() < until; answered++) await request();
      };
      const ms = await millisecondsOf(() => Promise.all(requests.map(repeat)));
      return (answered * 1000) / ms;
    },
    close: () => Promise.all(browsers.map((browser) => browser.close())),
  };
}

export async function measureRatios({ url, databaseUrl }) {
  console.log(`\nTimes slower than the floor, on ${CONNECTIONS} connections (median of ${ROUNDS} rounds)`);
  const server = fork(new URL("floor.js", import.meta.url), { env: { DATABASE_URL: databaseUrl } });
  try {
    const [port] = await once(server, "message");
    const floor = await connect(`http://127.0.0.1:${port}`, get("/"));
    await floor.perSecond(WARM_UP_MS);
    for (const [name, target, prepare] of await kindsOfWork()) {
      const work = await connect(url, prepare);
      await work.perSecond(WARM_UP_MS);
      // The floor is measured beside every round, so that a busy moment of the machine falls on both.
      const rounds = [];
      for (let round = 0; round < ROUNDS; round++) {
        rounds.push({ floor: await floor.perSecond(ROUND_MS / 2), work: await work.perSecond(ROUND_MS) });
      }
      await work.close();
      const ratio = median(rounds.map((round) => round.floor / round.work));
      const [works, floors] = ["work", "floor"].map((side) => median(rounds.map((round) => round[side])).toFixed(0));
      report(
        name,
        `${ratio.toFixed(1)} (target ${target ?? "none"}), ${works} a second against ${floors}`,
        !(ratio > target),
      );
    }
    await floor.close();
  } finally {
    server.disconnect();
  }
}
