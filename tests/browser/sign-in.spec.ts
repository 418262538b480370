import { once } from "node:events";
import { request as forward } from "node:http";
import { createServer } from "node:https";
import { expect } from "@playwright/test";
import getPort from "get-port";
import { generate } from "selfsigned";
import { DEMO_ACCOUNTS, DEMO_PASSWORD } from "~/features/accounts/demo-accounts";
import { fill, follow, logIn, logOut, open, press, test } from "~tests/support/browser";
import { startSchool } from "~tests/support/running-app";
import { PASSWORD } from "~tests/support/samples";

const LANDINGS = [
  ["admin", "/admin_command_center", "Dana Whitcombe", "Head of School"],
  ["employer", "/command_center", "Renata Holloway", "Engineering Manager, Birch & Vale"],
  ["hr", "/Hiring_Requirements", "Colm Ferreira", "People Partner, Birch & Vale"],
  ["university", "/Student_Progress", "Beatrix Nakamura", "Director of Career Services"],
  ["student", "/student_command_center", "Amara Okafor", "Student"],
];

for (const [role, landing, name, title] of LANDINGS) {
  test(`${role} signs in from localhost, lands on ${landing} and signs out`, async ({ newPage, demoUrl }) => {
    const localhost = demoUrl.replace("127.0.0.1", "localhost");
    const page = await newPage();
    await logIn(page, localhost, `${role}@example.com`, DEMO_PASSWORD);
    await expect(page).toHaveURL(`${localhost}${landing}`);
    await expect(page.getByRole("navigation", { name: "Main" })).toContainText(`${name}${title}`);
    await expect(page.getByText("every person and company here is fictitious")).toBeVisible();
    await logOut(page);
    await open(page, `${localhost}${landing}`);
    await expect(page).toHaveURL(`${localhost}/login?next=${encodeURIComponent(landing)}`);
  });
}

test("the navigation collapses and stays so, and is a menu on a phone", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await logIn(page, demoUrl, "admin@example.com", DEMO_PASSWORD);
  const width = async () => (await page.getByRole("navigation", { name: "Main" }).boundingBox()).width;
  await press(page, "Collapse");
  await page.reload();
  await expect.poll(width).toBeLessThan(80);
  await press(page, "Expand");
  await expect.poll(width).toBeGreaterThan(200);

  await press(page, "Logout");
  await press(page, "Cancel");
  await page.setViewportSize({ width: 360, height: 740 });
  await press(page, "Menu");
  await follow(page, "Mailbox");
  await expect(page.getByRole("link", { name: "Cohorts" })).toBeHidden();
  await page.getByRole("searchbox").fill("Welcome to the demo");
  await page.getByRole("searchbox").press("Enter");
  await expect(page.getByText("Welcome to the demo school")).toBeVisible();
});

test("a page that cannot be loaded shows the error page, and recovers", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await logIn(page, demoUrl, "admin@example.com", DEMO_PASSWORD);
  await expect(page.getByText("Mail is not being delivered")).toBeVisible();
  await page.route("**/cohorts.data*", (route) => route.abort("internetdisconnected"));
  await follow(page, "Cohorts");
  await expect(page.getByRole("heading", { name: "Something went wrong" })).toBeVisible();
  await press(page, "Try again");
  await expect(page.getByRole("heading", { name: "Cohorts" })).toBeVisible();
});

test("set-up, sign-in and forms work behind a TLS proxy", async ({ newPage, closePages }) => {
  const port = await getPort({ host: "127.0.0.1" });
  const publicUrl = `https://localhost:${port}`;
  const app = await startSchool("empty", { PUBLIC_URL: publicUrl, TRUST_PROXY: "true" });
  const certificate = await generate([{ name: "commonName", value: "localhost" }]);
  const proxy = createServer({ key: certificate.private, cert: certificate.cert }, (request, response) => {
    // Like nginx by default, it does not pass on the browser's Host.
    const headers = {
      ...request.headers,
      host: new URL(app.url).host,
      "x-forwarded-for": request.socket.remoteAddress,
    };
    const upstream = forward(`${app.url}${request.url}`, { method: request.method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(upstream.on("error", () => response.destroy()));
  });
  await once(proxy.listen(port, "127.0.0.1"), "listening");
  try {
    const page = await newPage({ ignoreHTTPSErrors: true });
    const response = await open(page, app.setupLink);
    expect(response.headers()["strict-transport-security"]).toContain("max-age");
    await fill(page, { "School name": "Summit", "First name": "Dana", "Last name": "W", Email: "dana@example.com" });
    await fill(page, { "New password": PASSWORD, "Re-enter password": PASSWORD });
    await press(page, "Create the school");
    await logOut(page);
    await logIn(page, publicUrl, "dana@example.com", PASSWORD);
    await expect(page).toHaveURL(`${publicUrl}/admin_command_center`);
    await expect(page.getByText("Mail is not being delivered.")).toBeVisible();
    const session = (await page.context().cookies()).find(({ name }) => name.endsWith("session_token"));
    expect(session).toMatchObject({ secure: true, httpOnly: true });
  } finally {
    await closePages();
    proxy.close().closeAllConnections();
    await app.close();
  }
});

test("the demo lets a visitor in as each role without typing, one after another", async ({ newPage, demoUrl }) => {
  const page = await newPage();
  await open(page, demoUrl);
  for (const [role, landing] of [
    [/^Coach/, "/admin_command_center"],
    [/^Hiring manager/, "/command_center"],
    [/^Student in class/, "/student_command_center"],
  ] as const) {
    await page.getByRole("link", { name: "Look around as any role" }).click();
    await expect(page.getByRole("main").getByRole("button")).toHaveCount(Object.keys(DEMO_ACCOUNTS).length);
    await page.getByRole("button", { name: role }).click();
    await expect(page).toHaveURL(demoUrl + landing);
  }
});
