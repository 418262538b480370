// How pages grow with the school, and how long its reports take.
import { Browser } from "./client.js";
import { median, millisecondsOf, report } from "./figures.js";

const [MOST_GROWTH, REPORT_MS] = [2, 2000];

const GROWING = {
  admin: [
    "/admin_command_center",
    "/admin_view_candidates",
    "/admin_view_candidates?by=grade&descending=true&course=Cyber",
    "/admin_view_candidates?q=okafberg",
    "/admin_view_candidates?examFlag=fail",
    "/admin_view_candidates?stage=applied",
    "/admin/candidates/duplicates",
    "/admin/candidates/universities",
    "/admin/admissions",
    "/admin/admissions?state=admitted",
    "/admin/admissions/attempts",
    "/admin/admissions/assessments",
    "/admin/cohorts",
    "/admin/interviews",
    "/admin/offers",
    "/admin/payments",
    "/admin/mailbox",
    "/admin/mentors",
    "/admin/moodle",
    "/admin/privacy/audit-log",
    "/view_partners",
    "/admin/partners",
    "/admin/tasks",
    "/admin/announcements",
    "/admin/caseload",
    "/admin/help-report",
    "/admin/certificates",
    "/admin/credentials",
    "/admin/jobs",
    "/admin/funders",
    "/admin/payments/overdue",
    "/admin/payments/ledger",
    "/admin/admissions/reviews",
    "/admin/search?q=okafberg",
    "/admin/candidates/:person",
    "/admin/site/languages",
    "/admin/webhooks",
  ],
  employer: [
    "/command_center",
    "/View_Candidates",
    "/View_Candidates?skills=Python",
    "/Saved_Candidates",
    "/Hiring_Requirements",
    "/Hiring_Requirements/:requirement/matches",
    "/scheduledinterviews",
  ],
  hr: ["/hr_command_center"],
  university: ["/Student_Progress", "/Class_Progress"],
  coach: ["/today", "/admin/caseload"],
  student: ["/student_command_center", "/student_jobs", "/student_job_search"],
};

const REPORTS = [
  "/admin/reports",
  "/admin/reports/outcomes",
  "/admin/reports/outcomes/people?group=job_seekers",
  "/admin/reports/funder",
  "/admin/reports/funder?from=2000-01-01",
  "/admin/reports/funder?grantId=:grant",
  "/admin/reports/funder/people?from=2000-01-01&group=due_q2",
  "/admin/reports/fairness",
  "/admin/reports/entrance-test",
  "/admin/reports/skill-gaps",
];

async function visit({ url }, role) {
  const browser = await new Browser(url).signIn(role);
  const requirement = role === "employer" && (await browser.json("GET", "/api/v1/requirements")).items[0].id;
  const person = role === "admin" && (await browser.json("GET", "/api/v1/candidates?sort=grade")).items.at(-1).id;
  return {
    time: (path) =>
      millisecondsOf(() => browser.send("GET", path.replace(":requirement", requirement).replace(":person", person))),
    close: () => browser.close(),
  };
}

/** The visitors take turns, so that a busy moment of the machine falls on all. The first turn is not counted. */
async function medianTimes(visitors, path, turns) {
  const times = visitors.map(() => []);
  for (let turn = 0; turn <= turns; turn++) {
    for (const [index, visitor] of visitors.entries()) times[index].push(await visitor.time(path));
  }
  return times.map((each) => median(each.slice(1)));
}

export async function measureGrowth(small, large) {
  console.log(
    `\nWhole pages at ${small.people} and at ${large.people} candidates (median of 9; target: at most ${MOST_GROWTH} times)`,
  );
  for (const [role, paths] of Object.entries(GROWING)) {
    const visitors = [await visit(small, role), await visit(large, role)];
    for (const path of paths) {
      const [before, after] = await medianTimes(visitors, path, 9);
      const figures = ` ${before.toFixed(0)} ms, ${after.toFixed(0)} ms: ${(after / before).toFixed(1)}`;
      report(path, figures, after / before <= MOST_GROWTH);
    }
    for (const visitor of visitors) await visitor.close();
  }
}

/** A grant that pays for every cohort. A school that is kept has it already. */
async function grantForAll({ url }) {
  const browser = await new Browser(url).signIn("admin");
  const call = (method, path, body) => browser.json(method, `/api/v1/${path}`, body);
  const [funder] = (await call("GET", "funders")).items;
  let grant = funder.grants.find(({ name }) => name === "Everybody");
  if (!grant) {
    grant = await call("POST", "grants", {
      funderId: funder.id,
      name: "Everybody",
      startsOn: "2000-01-01",
      endsOn: "2099-12-31",
    });
    for (const { id: cohortId } of (await call("GET", "reports/outcomes")).cohorts)
      await call("POST", `grants/${grant.id}/charges`, { cohortId });
  }
  await browser.close();
  return grant.id;
}

export async function measureReports(large) {
  console.log(`\nReports at ${large.people} candidates (median of 3; target: under ${REPORT_MS} ms)`);
  const admin = await visit(large, "admin");
  const grantId = await grantForAll(large);
  for (const path of REPORTS) {
    const [ms] = await medianTimes([admin], path.replace(":grant", grantId), 3);
    report(path, ` ${ms.toFixed(0)} ms`, ms < REPORT_MS);
  }
  await admin.close();
}
