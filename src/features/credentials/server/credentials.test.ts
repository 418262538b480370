import { expect, test } from "vitest";
import { graduatingClass } from "~tests/support/graduates";
import { inDays } from "~tests/support/hiring";
import { publishJob } from "~tests/support/openings";
import { formOf, samplePdf } from "~tests/support/samples";
import { openSchool } from "~tests/support/school";

const school = await openSchool("demo", { RATE_LIMITS: "off" });
const [admin, employer] = [await school.as("admin"), await school.as("employer")];
const { graduate } = await graduatingClass(school, admin, "Credentials");

const FACTS = { name: "CompTIA Network+", earnedOn: inDays(-10), expiresOn: inDays(0) };
const add = async (person, changes = {}) =>
  person.self.send(
    "POST",
    `candidates/${person.id}/credentials`,
    formOf({ ...FACTS, file: new File([await samplePdf("Passed")], "proof.pdf"), ...changes }),
  );
const importing = (text: string) =>
  admin.ok("POST", "credentials/import", formOf({ file: new File([text], "credentials.csv") }));
const heldBy = async ({ id }) => (await admin.ok("GET", `credentials?candidateId=${id}`)).items;

test("it is evidence in the ranking, the filter and the profile from its confirmation to its last day", async () => {
  const [ada, bo] = [await graduate("ada@held.example"), await graduate("bo@held.example")].sort((a, b) =>
    b.id.localeCompare(a.id),
  );
  for (const { id } of [ada, bo]) await admin.ok("PUT", `candidates/${id}/availability`, { available: true });
  const { requirementId } = await publishJob(employer, {}, { skills: ["CompTIA Network+", "Subnetting"] });
  async function seen() {
    const [{ id, match }] = (await employer.ok("GET", `requirements/${requirementId}/matches?ids=${ada.id},${bo.id}`))
      .items;
    const filtered = (await employer.ok("GET", "candidates?skills=subnetting")).total;
    return [
      id === ada.id,
      match.points.skills,
      filtered,
      (await employer.ok("GET", `candidates/${ada.id}`)).credentials.length,
    ];
  }
  const { id } = (await add(ada)).body;
  expect(await seen()).toEqual([false, 0, 0, 0]);
  await admin.ok("PUT", `credentials/${id}/confirmation`, { ...FACTS, skills: "Subnetting" });
  expect(await seen()).toEqual([true, 32, 1, 1]);
  expect((await employer.ok("GET", "candidates?skills=Network%2B")).total).toBe(0);
  expect((await add(ada, { expiresOn: inDays(900) })).status).toBe(409);
  await admin.ok("PUT", `credentials/${id}/confirmation`, { ...FACTS, expiresOn: inDays(-1), skills: "Subnetting" });
  expect(await seen()).toEqual([false, 0, 0, 0]);
});

test("a student must prove it, is told why it was declined, and can try again", async () => {
  const cy = await graduate("cy@held.example");
  expect((await cy.self.send("POST", `candidates/${cy.id}/credentials`, FACTS)).status).toBe(400);
  expect((await add(cy, { earnedOn: inDays(9), expiresOn: inDays(99) })).status).toBe(400);
  const { id } = (await add(cy)).body;
  await admin.ok("POST", `credentials/${id}/refusal`, { reason: "It is blurred" });
  expect((await school.mailTo(cy.email))[0].text).toContain("It is blurred");
  expect((await admin.send("PUT", `credentials/${id}/confirmation`, FACTS)).status).toBe(409);
  expect([(await add(cy)).body.id, (await heldBy(cy))[0].state]).toEqual([id, "waiting"]);
  const proofs = () => school.sql("select from files where candidate_id = $1 and name = 'proof.pdf'", cy.id);
  expect(await proofs()).toHaveLength(1);
  await cy.self.ok("DELETE", `credentials/${id}`);
  expect(await proofs()).toEqual([]);
});

test("an import confirms only where it says so, tells A+ from A, and changes nothing the second time", async () => {
  const di = await graduate("di@held.example");
  const sheet = `Email;Certification;Date earned;Expires;Verified\n${di.email};CompTIA A+;16/05/2026;never;yes\n${di.email};CompTIA A;16/05/2026;;`;
  expect([await importing(sheet), await importing(sheet)]).toMatchObject([{ created: 2 }, { unchanged: 2 }]);
  expect(await heldBy(di)).toMatchObject([
    { name: "CompTIA A", state: "waiting" },
    { name: "CompTIA A+", state: "confirmed", earnedOn: "2026-05-16" },
  ]);
  const refused = await importing(
    `Email,Credential,Earned on,Valid until\n${di.email},New,2026-01-05,\nnobody@held.example,New,2026-01-05,\n${di.email},Odd,2026-01-05,2025-01-05`,
  );
  expect([refused.errors.map(({ row }) => row), (await heldBy(di)).length]).toEqual([[3, 4], 2]);
});

test("the export imports unchanged, and a merge keeps a last day that only one record knew", async () => {
  const [ed, twin] = [await graduate("ed@held.example"), await graduate("ed2@held.example")];
  await importing(
    `Email,Credential,Earned on,Valid until,Confirmed\n${ed.email},CCNA,2020-01-05,,yes\n${twin.email},CCNA,2020-01-05,2023-01-05,yes`,
  );
  expect(await importing((await admin.send("GET", "credentials/export")).text)).toMatchObject({
    imported: true,
    created: 0,
    updated: 0,
  });
  const path = `candidates/${ed.id}/merges/${twin.id}`;
  await admin.ok("POST", path, { version: (await admin.ok("GET", path)).version });
  expect(await heldBy(ed)).toMatchObject([{ state: "expired" }]);
});
