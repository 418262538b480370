import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { contactRequest, internshipForm, samplePdf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo", { TRUST_PROXY: "true" });
const admin = await school.as("admin");

const write = (email: string, changes = {}, from = "192.0.2.1") =>
  school.visitor().send("POST", "messages", contactRequest(email, changes), { "x-forwarded-for": from });
const exported = async (path: string) => parse((await admin.send("GET", path)).bytes, { bom: true, columns: true });
const mailsQuoting = (email: string) =>
  school.sql("select * from mail where quotes = $1 and recipient = 'admin@example.com'", email);

test("a message sent three times at once is one row and one mail to the admins, with its text as text", async () => {
  const changes = { firstName: "Zoë\r\nBcc: x@example.com", lastName: "D'Arcy & <b>", message: "<img src=x>" };
  await Promise.all([1, 2, 3].map(() => write("Thrice@example.com ", changes)));
  expect((await admin.ok("GET", "messages?q=thrice")).items).toMatchObject([
    { email: "thrice@example.com", message: "<img src=x>", handledAt: null },
  ]);
  const mails = await mailsQuoting("thrice@example.com");
  expect(mails).toMatchObject([
    { recipient: "admin@example.com", subject: "New contact message from Zoë Bcc: x@example.com D'Arcy & <b>" },
  ]);
  expect(await school.sql("select recipient from mail where quotes = 'thrice@example.com' order by 1")).toEqual([
    { recipient: "admin@example.com" },
    { recipient: "admissions@example.com" },
  ]);
  expect([mails[0].text.includes("<img src=x>"), mails[0].html.includes("<img")]).toEqual([true, false]);
});

test("a robot is thanked and dropped, and a flood is stopped by mail address and by network address", async () => {
  expect((await write("robot@example.com", { fax: "555" })).status).toBe(200);
  expect((await admin.ok("GET", "messages?q=robot@")).total).toBe(0);
  const accepted = async (count: number, send: (n: number) => Promise<{ status: number }>) =>
    (await Promise.all(Array.from({ length: count }, (_, n) => send(n)))).filter(({ status }) => status === 200).length;
  expect(await accepted(12, (n) => write("flood@example.com", { message: `${n}` }, `192.0.2.${100 + n}`))).toBe(10);
  expect(await accepted(32, (n) => write(`flood${n}@example.com`, {}, "192.0.2.2"))).toBe(30);
});

test("a help message comes from the account, whatever it claims, and can be marked as handled", async () => {
  await (await school.as("hr")).ok("POST", "help-messages", {
    message: "Where are my documents?",
    email: "other@example.com",
  });
  const { items } = await admin.ok("GET", "messages?kind=help&state=open");
  expect(items).toMatchObject([{ email: "hr@example.com", firstName: "Colm", whoAreYou: "HR" }]);
  await admin.ok("PUT", `messages/${items[0].id}/handled`, { handled: true });
  const total = async (state: string) => (await admin.ok("GET", `messages?kind=help&state=${state}`)).total;
  expect([await total("open"), await total("handled")]).toEqual([0, 1]);
});

test("an export opens in a spreadsheet with its accents, and runs no formula", async () => {
  const texts = ["- free from May", "+1 202 555 0143", "=1+1", "@sum", 'two\nlines, "quoted"'];
  for (const message of texts) await write("sheet@example.com", { message });
  expect([...(await admin.send("GET", "messages/export")).bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
  const rows = (await exported("messages/export?q=sheet@")).reverse();
  expect(rows.map(({ message }) => message)).toEqual([
    "'- free from May",
    "'+1 202 555 0143",
    "'=1+1",
    "'@sum",
    texts[4],
  ]);
  expect(rows[0]).toMatchObject({ first: "Inès", last: "Núñez" });
  expect((await admin.ok("GET", "messages?q=sheet@")).items.at(-1).message).toBe("- free from May");
});

test("an export holds every row that the filter matches, whichever page is open", async () => {
  await school.sql(`insert into messages (email, fingerprint, kind, first_name, last_name, who_are_you, message, created_at)
    select 'bulk@example.com', 'bulk' || n, 'partner', 'A', 'B', case when n % 2 = 0 then 'Other' else 'Student' end, n, now() - interval '1 hour'
    from generate_series(1, 9000) n`);
  const rows = await exported("messages/export?kind=partner&whoAreYou=Other&page=2&pageSize=5");
  expect([rows.length, new Set(rows.map(({ message }) => message)).size]).toEqual([4500, 4500]);
});

test("interns with one name keep their own resumes, a repeat is one application, and deleting takes the file", async () => {
  const apply = async (email: string, resume: File) =>
    school.visitor().send("POST", "internship-applications", await internshipForm(email, { resume }));
  const resumes = [
    new File([await samplePdf("One")], "Résumé – 李 #2.PDF"),
    new File([await samplePdf("Two")], "resume.pdf"),
  ];
  await Promise.all([
    apply("sam1@example.com", resumes[0]),
    apply("sam1@example.com", resumes[0]),
    apply("sam2@example.com", resumes[1]),
  ]);
  expect((await apply("sam3@example.com", new File(["text"], "cv.pdf"))).body.fields.resume).toContain("valid format");
  for (const [index, resume] of resumes.entries()) {
    const { items } = await admin.ok("GET", `internship-applications?q=sam${index + 1}@`);
    expect([items.length, (await mailsQuoting(items[0].email)).length]).toEqual([1, 1]);
    expect((await admin.send("GET", items[0].resumeUrl)).bytes).toEqual(Buffer.from(await resume.arrayBuffer()));
    await admin.ok("DELETE", `internship-applications/${items[0].id}`);
  }
  expect((await admin.ok("GET", "internship-applications?q=okoro")).total).toBe(0);
  expect(
    await school.sql(
      "select from files where name = any($1)",
      resumes.map(({ name }) => name),
    ),
  ).toEqual([]);
});
