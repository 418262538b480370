import type { Page } from "@playwright/test";
import { open, shareCookies } from "./browser";
import { join, watchMedia } from "./calls";
import { inquiryRequest, passwordPair } from "./samples";
import { Visitor } from "./visitor";

let callers = 0;

/** A booked interview with a student of its own, and a way to open it as each person. */
export async function bookedRoom(newPage, demoUrl: string) {
  const [admin, employer, hr] = await Promise.all(
    ["admin", "employer", "hr"].map((name) => new Visitor(demoUrl).signIn(`${name}@example.com`)),
  );
  const email = `caller${++callers}@example.com`;
  const person = {
    first: "Rae",
    last: "Caller",
    email,
    course: "FullStack",
    role: "CAS",
    showToEmployers: true,
    invite: true,
  };
  const { id: candidateId } = await admin.ok("POST", "candidates", person);
  const student = new Visitor(demoUrl);
  await student.ok(
    "POST",
    (await admin.mailedPath(email, "invitation")).replace("/invitation", "invitations"),
    passwordPair(),
  );
  const { interviewId: id } = await employer.ok("POST", "inquiries", inquiryRequest(candidateId));
  await admin.ok("PUT", `interviews/${id}/time`, {
    start: (await admin.ok("GET", `interviews/${id}/schedule`)).slots.at(-1),
  });
  const people = { employer, hr, student };
  async function enter(
    who: keyof typeof people,
    { url = demoUrl, cameraError = undefined, opener = newPage, ...options } = {},
  ): Promise<Page> {
    const page = await opener(options);
    await shareCookies(page, people[who]);
    await watchMedia(page, cameraError);
    await open(page, `${url}/interview/${id}`);
    await join(page);
    return page;
  }
  return { id, enter, ...people };
}

export const pad = (page: Page) => page.getByRole("textbox", { name: "Shared code" });

export const padText = (page: Page) =>
  pad(page).evaluate((editor) => {
    const copy = editor.cloneNode(true);
    for (const cursor of copy.querySelectorAll(".cm-ySelectionCaret")) cursor.remove();
    return [...copy.children].map((line) => line.textContent).join("\n");
  });
