import type { Visitor } from "./visitor";

export async function addRecord(admin: Visitor, email: string, details = {}): Promise<string> {
  return (await admin.ok("POST", "candidates", { first: "Sam", last: "Okoro", email, course: "FullStack", ...details }))
    .id;
}

/** What the edit form would send for the record as it is now, before anything is typed. */
export async function openEdit(admin: Visitor, id: string) {
  const { version, details } = await admin.ok("GET", `candidates/${id}/record`);
  return { ...details, id, version };
}

export async function editRecord(admin: Visitor, id: string, changes: object) {
  return admin.send("PUT", `candidates/${id}/record`, { ...(await openEdit(admin, id)), ...changes });
}
