import { expect } from "@playwright/test";
import { expectAccessible, field, fill, follow, open, press, signedInPage, test } from "~tests/support/browser";
import { inquiryRequest } from "~tests/support/samples";
import { Visitor } from "~tests/support/visitor";

const as = (demoUrl: string, name: string) => new Visitor(demoUrl).signIn(`${name}@example.com`);

/** Available people who have no interview yet, from the far end of the list, which other tests leave alone. */
async function freePeople(demo, count: number) {
  return demo.sql(`select id, first || ' ' || last as name, email from candidates c where stage = 'available' and user_id is null
    and not exists (select from interviews where candidate_id = c.id) order by sort_name desc limit ${count}`);
}

test("an inquiry is held, approved, booked in another zone, moved by the company and canceled by the candidate", async ({
  newPage,
  demoUrl,
  demo,
}) => {
  const [admin, manager] = [await as(demoUrl, "admin"), await as(demoUrl, "employer")];
  const [person] = await freePeople(demo, 1);
  const [requirement] = (await manager.ok("GET", "inquiry-options")).requirements;
  await admin.ok("PUT", "inquiry-policy", { hold: true });

  const employer = await signedInPage(
    newPage,
    `${demoUrl}/Hire_Candidates_Now?id=${person.id}&requirement=${requirement.id}`,
    manager,
  );
  await fill(employer, { From: "8:00 AM", Until: "9:00 AM", "Time zone": "America/New York" });
  for (const label of ["Mon", "Tue", "Wed", "Thu", "Fri", "60 minutes", "Colm Ferreira"])
    await field(employer, label).check();
  await employer.getByRole("group", { name: "Dates on offer" }).getByRole("button").first().click();
  await press(employer, "Submit Hiring Inquiry");
  await expect(employer.getByRole("dialog")).toContainText("team member will confirm your interview slots.");
  await admin.ok("PUT", "inquiry-policy", { hold: false });
  await press(employer, "Confirm");
  const row = employer.getByRole("row", { name: person.name });
  await expect(row).toContainText(new RegExp(`${requirement.location}.*Awaiting approval`));

  const again = await signedInPage(newPage, `${demoUrl}/Hire_Candidates_Now?id=${person.id}`, manager);
  await expect(again.getByText("already has an open inquiry or interview")).toBeVisible();
  await expect(again.getByRole("button", { name: "Submit Hiring Inquiry" })).toHaveCount(0);
  await follow(again, "Open it");
  await expect(again.getByRole("main")).toContainText("Awaiting approval");

  const office = await signedInPage(newPage, `${demoUrl}/admin_command_center`, admin);
  await office.getByRole("link", { name: "1 Inquiry to approve" }).click();
  await press(office, "Approve");
  await expect(office.getByText("Nothing matches")).toBeVisible();

  const candidate = await newPage({ timezoneId: "Asia/Kolkata" });
  await open(candidate, demoUrl + (await admin.mailedPath(person.email, "book")));
  await expect(candidate.getByRole("group", { name: "Day", exact: true }).getByRole("button")).toHaveCount(9);
  await expect(candidate.getByRole("radio", { name: /^[56]:30 PM$/ })).toHaveCount(1);
  await fill(candidate, { "Time zone": "America/Los Angeles" });
  await candidate.getByRole("radio", { name: "5:00 AM" }).check();
  await press(candidate, "Confirm this time");
  await expect(candidate.locator("time")).toContainText(/5:00 AM P[SD]T/);
  await press(candidate, "Change the time");
  await expect(field(candidate, "Time zone")).toHaveValue("America/Los_Angeles");
  await open(candidate, candidate.url());
  await expect(candidate.getByText("Colm Ferreira")).toBeVisible();
  await expect(candidate.getByRole("link", { name: "Add to calendar" })).toBeVisible();
  const before = await candidate.locator("time").getAttribute("datetime");

  await employer.reload();
  await follow(employer, `Edit: ${person.name}`);
  await press(employer, "Offer new times");
  await expectAccessible(employer);
  await employer.keyboard.press("Escape");
  await employer.getByRole("radio", { name: "8:00 AM" }).check();
  await press(employer, "Confirm this time");
  await expect(employer.getByText("Everyone has been sent the calendar invitation.")).toBeVisible();

  await open(candidate, candidate.url());
  await expect(candidate.locator("time")).not.toHaveAttribute("datetime", before);
  await candidate.getByText("Can't make it?").click();
  await fill(candidate, { "A word for the company (optional)": "I am ill" });
  await press(candidate, "Cancel the interview");
  await expect(candidate.getByText("Canceled by the candidate")).toBeVisible();
  await employer.reload();
  await expect(employer.getByText("I am ill")).toBeVisible();
  const {
    items: [{ role }],
  } = await manager.ok("GET", `interviews?q=${encodeURIComponent(person.name)}`);
  await open(employer, `${demoUrl}/scheduledinterviews?q=${encodeURIComponent(person.name)}`);
  await follow(employer, "Ask again");
  await expect(field(employer, "Role")).toHaveValue(role);
  await expect(field(employer, "For requirement (optional)")).toHaveValue(requirement.id);
});

test("an admin books for both sides, and whoever was about to take that time sees fresh ones", async ({
  newPage,
  demoUrl,
  demo,
}) => {
  const [admin, manager] = [await as(demoUrl, "admin"), await as(demoUrl, "rival")];
  const [booked, loser] = await freePeople(demo, 2);
  await manager.ok("POST", "inquiries", inquiryRequest(loser.id, { startHour: 17, endHour: 19 }));
  const candidate = await newPage();
  await open(candidate, demoUrl + (await admin.mailedPath(loser.email, "book")));
  await candidate.getByRole("radio", { name: "5:00 PM" }).check();

  const office = await signedInPage(newPage, `${demoUrl}/admin/interviews`, admin);
  await follow(office, "Arrange an interview");
  await field(office, "Search people").fill(booked.email);
  await expect(office.getByRole("row")).toHaveCount(2);
  await follow(office, booked.name);
  await follow(office, "Victor Adeyemi");
  await fill(office, { Role: "Back-End" });
  await press(office, "Submit Hiring Inquiry");
  await office.getByRole("radio", { name: "5:00 PM" }).check();
  await press(office, "Confirm this time");
  await expect(office.getByText("Everyone has been sent the calendar invitation.")).toBeVisible();

  await press(candidate, "Confirm this time");
  await expect(candidate.getByText("That time has just been taken.")).toBeVisible();
  await expect(candidate.getByRole("radio")).toHaveCount(1);

  await press(office, `Cancel interview: ${booked.name}`);
  await office.getByRole("dialog").getByRole("button", { name: "Cancel interview" }).click();
  await expect(office.getByText("Canceled by the school")).toBeVisible();
});
