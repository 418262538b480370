import { expect } from "@playwright/test";
import { expectAccessible, field, open, press, test } from "~tests/support/browser";
import { expectFlowing, expectToSee, received } from "~tests/support/calls";
import { startCoturn } from "~tests/support/coturn";
import { bookedRoom, pad, padText } from "~tests/support/room";

const [MANAGER, HR, STUDENT] = ["Renata Holloway", "Colm Ferreira", "Rae Caller"];

test("two people see each other, chat, type together and run the code; a third joins; notes stay private", async ({
  newPage,
  demoUrl,
}) => {
  const { id, enter, student: studentApi } = await bookedRoom(newPage, demoUrl);
  const [manager, student] = [await enter("employer"), await enter("student")];
  await expectToSee(manager, STUDENT);
  await expectToSee(student, MANAGER);
  for (const page of [manager, student]) await expectFlowing(page, "sound");
  await expect(student.getByText("Renata Holloway, Engineering Manager")).toBeVisible();

  await field(student, "Message").fill("<b>Hello</b> & thanks");
  await press(student, "Send");
  await expect(manager.getByRole("log")).toHaveText(`${STUDENT}<b>Hello</b> & thanks`);

  await pad(manager).click();
  await manager.keyboard.type("// Add up\n");
  await expect.poll(() => padText(student)).toBe("// Add up\n");
  await pad(student).click();
  await student.keyboard.press("ControlOrMeta+End");
  await manager.keyboard.press("ArrowLeft");
  await Promise.all([
    manager.keyboard.type(" two numbers", { delay: 40 }),
    student.keyboard.type("console.log(40 + 2)", { delay: 25 }),
  ]);
  for (const page of [manager, student])
    await expect.poll(() => padText(page)).toBe("// Add up two numbers\nconsole.log(40 + 2)");
  await expect(pad(manager)).toContainText(STUDENT);
  await press(student, "Run");
  await expect(manager.getByRole("region", { name: "Output" })).toHaveText("42");

  await manager.getByRole("textbox", { name: "Your notes" }).pressSequentially("Thinks aloud");
  await expect(manager.getByRole("region", { name: "Your notes" }).getByRole("status")).toHaveText("Saved");
  await expect(student.getByText(/notes|Thinks aloud/)).toHaveCount(0);
  expect((await studentApi.send("GET", `interviews/${id}/notes`)).status).toBe(403);
  await press(student, "Mute");
  await expect(manager.getByRole("figure", { name: STUDENT }).getByRole("img", { name: "Muted" })).toBeVisible();
  await expectAccessible(manager);

  const hr = await enter("hr");
  for (const page of [manager, student, hr]) await expectFlowing(page, "frames", 2);
  await expectToSee(student, HR);
  expect(await padText(hr)).toContain("40 + 2");

  await press(student, "Leave");
  await expect(student).toHaveURL(/student_(command_center|info)$/);
  await expect(manager.getByRole("figure")).toHaveCount(2);
  await press(manager, "Leave");
  await expect(manager).toHaveURL(`${demoUrl}/feedback?interview=${id}`);
  await open(manager, `${demoUrl}/interview/${id}`);
  await expect(manager.getByRole("region", { name: "Code pad" })).toContainText("console.log(40 + 2)");
});

test("without a camera, or with a blocked one, the sound works; an allowed one starts in the call", async ({
  newPage,
  demoUrl,
}) => {
  const { enter } = await bookedRoom(newPage, demoUrl);
  const manager = await enter("employer");
  for (const [cameraError, note] of [
    ["NotFoundError", "No camera was found"],
    ["NotAllowedError", "Please check your system permission for audio video access"],
  ]) {
    const student = await enter("student", { cameraError });
    await expect(student.getByText(note)).toBeVisible();
    await expectToSee(student, MANAGER);
    await expectFlowing(manager, "sound");
    await expect(manager.getByRole("figure", { name: STUDENT }).locator("video")).toBeHidden();
    if (cameraError === "NotFoundError") {
      await student.close();
      continue;
    }
    await student.evaluate(() => Object.assign(window, { cameraError: undefined }) && undefined);
    await press(student, "Start camera");
    await expectToSee(manager, STUDENT);
    await expect(student.getByText(note)).toBeHidden();
  }
});

test("a rejoin, a second tab and a reload each leave exactly two people, and the notes intact", async ({
  newPage,
  demoUrl,
}) => {
  const { enter } = await bookedRoom(newPage, demoUrl);
  const manager = await enter("employer");
  const notes = manager.getByRole("textbox", { name: "Your notes" });
  await notes.pressSequentially("Keep this");
  const first = await enter("student");
  await expectToSee(manager, STUDENT);
  await first.close();
  const second = await enter("student");
  await expectToSee(second, MANAGER);
  const third = await enter("student");
  await expect(second.getByText("You have joined from another tab or device")).toBeVisible();
  await notes.press("Control+d");
  await expect(manager.getByRole("button", { name: "Unmute" })).toBeVisible();
  await manager.reload();
  await expect(manager.getByRole("button", { name: "Unmute" })).toBeVisible();
  await expectToSee(manager, STUDENT);
  await expectToSee(third, MANAGER);
  for (const page of [manager, third]) await expect(page.getByRole("figure")).toHaveCount(2);
  await expect(notes).toHaveText("Keep this");
});

test("the call takes the focus when it appears, unless somebody is typing by then", async ({ newPage, demoUrl }) => {
  const { enter } = await bookedRoom(newPage, demoUrl);
  let resolve = () => {};
  const typing = new Promise<void>((done) => {
    resolve = done;
  });
  const slow = async (options) => {
    const page = await newPage(options);
    await page.route("**/assets/live-*.js", (route) => typing.then(() => route.continue()));
    return page;
  };
  const manager = await enter("employer", { opener: slow });
  const notes = manager.getByRole("textbox", { name: "Your notes" });
  await notes.pressSequentially("Keep");
  await expect(manager.getByRole("region", { name: "Call" })).toHaveCount(0);
  resolve();
  await expect(manager.getByText("You are the only one here so far.")).toBeVisible();
  await manager.keyboard.type(" this");
  await expect(notes).toHaveText("Keep this");
  await expect((await enter("student")).getByRole("button", { name: "Mute", exact: true })).toBeFocused();
});

test("a share ends by the browser's bar or by our button, and the camera comes back each time", async ({
  newPage,
  demoUrl,
}) => {
  const { enter } = await bookedRoom(newPage, demoUrl);
  const [manager, student] = [await enter("employer"), await enter("student")];
  const banner = student.getByText("You are currently sharing your screen!");
  const sent = () =>
    student.evaluate(() =>
      window.calls
        .at(-1)
        .getSenders()
        .map(({ track }) => track?.getSettings().displaySurface ?? track?.kind),
    );
  const byBrowser = () => student.evaluate(() => window.shared.getTracks()[0].dispatchEvent(new Event("ended")));
  for (const end of [byBrowser, () => press(student, "Stop sharing")]) {
    await expectToSee(manager, STUDENT);
    await press(student, "Share screen");
    await expect(banner).toBeVisible();
    await expect.poll(sent).toEqual(["audio", expect.stringMatching(/monitor|window|browser/)]);
    await expect(manager.getByRole("figure", { name: STUDENT })).toHaveAttribute("data-sharing");
    await expectFlowing(manager, "frames");
    await end();
    await expect(banner).toBeHidden();
    await expect.poll(sent).toEqual(["audio", "video"]);
    await expectFlowing(manager, "frames");
  }
  await student.evaluate(() => Object.assign(window, { screenError: "NotAllowedError" }) && undefined);
  await press(student, "Share screen");
  await expect(student.getByText("Could not share the screen.")).toBeVisible();
});

test("a call goes through a real coturn when it may take no other way", async ({
  newPage,
  closePages,
  demoUrl,
  demo,
}) => {
  const relay = await startCoturn();
  const app = await demo.startSibling(relay.settings);
  try {
    const { enter } = await bookedRoom(newPage, demoUrl);
    const pages = [await enter("employer", { url: app.url }), await enter("student", { url: app.url })];
    for (const page of pages) {
      await expectFlowing(page, "frames");
      expect(await received(page)).toMatchObject([{ route: "relay" }]);
    }
  } finally {
    await closePages();
    await app.stop().finally(relay.stop);
  }
});

test("a call works across two server processes, and mends itself when one is killed and restarted", async ({
  newPage,
  demoUrl,
  demo,
}) => {
  let app = await demo.startSibling();
  try {
    const { enter } = await bookedRoom(newPage, demoUrl);
    const [manager, student] = [await enter("employer"), await enter("student", { url: app.url, losesServer: true })];
    for (const page of [manager, student]) await expectFlowing(page, "frames");

    await app.stop("SIGKILL");
    await expect(student.getByText("The connection to the room is down")).toBeVisible();
    await pad(student).pressSequentially("typed meanwhile");
    app = await demo.startSibling({ PORT: new URL(app.url).port });
    await expect.poll(() => padText(manager), { timeout: 60_000 }).toBe("typed meanwhile");
    await expectToSee(manager, STUDENT);
    await expectToSee(student, MANAGER);
    await expect(manager.getByRole("figure")).toHaveCount(2);
    expect(await app.stop()).toBe(0);
    await student.close();
  } finally {
    await app.stop();
  }
});

test("a call that cannot connect says so, and the interviewer gives everybody a link", async ({
  newPage,
  closePages,
  demoUrl,
  demo,
}) => {
  const relay = await startCoturn();
  const app = await demo.startSibling({ ...relay.settings, TURN_SECRET: "not the secret that the relay has" });
  try {
    const { enter, id, student } = await bookedRoom(newPage, demoUrl);
    const [asking, asked] = [await enter("employer", { url: app.url }), await enter("student", { url: app.url })];
    for (const page of [asking, asked])
      await expect(page.getByText("The call cannot connect")).toBeVisible({ timeout: 40_000 });
    await field(asking, "Meeting link").fill("https://meet.example.org/abc");
    await press(asking, "Give everybody this link");
    await expect(asked.getByRole("link", { name: "Open the meeting link" })).toHaveAttribute(
      "href",
      "https://meet.example.org/abc",
    );
    expect((await student.ok("GET", `interviews/${id}`)).meetingUrl).toBe("https://meet.example.org/abc");
  } finally {
    await closePages();
    await app.stop().finally(relay.stop);
  }
});
