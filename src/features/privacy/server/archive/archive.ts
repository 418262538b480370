import { ReadableStream } from "node:stream/web";
import contentDisposition from "content-disposition";
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { ownFiles } from "~/features/accounts/server/platform-rules";
import { t } from "~/platform/macros";
import type { Scope } from "~/platform/server/context";
import { personalTables } from "~/platform/server/feature";
import type { Download } from "~/platform/server/files/download";
import type { Person } from "~/platform/server/person-rows";
import { readSettings } from "~/platform/server/settings";
import type { Copy } from "~/platform/server/table-rules";
import { files } from "~/platform/server/tables";
import { formatInstant } from "~/platform/time";
import { readForDownload } from "./rows";

type Entry = { path: string } & ({ text: string } | { open(): Promise<AsyncIterable<Uint8Array>> });

/** Holds one chunk at a time, so that a video costs no more memory than a letter. */
async function* zipped(entries: Entry[]): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const entry of entries) {
    // Uploads are compressed already.
    const file = "text" in entry ? new ZipDeflate(entry.path) : new ZipPassThrough(entry.path);
    zip.add(file);
    for await (const chunk of "text" in entry ? [Buffer.from(entry.text)] : await entry.open()) {
      file.push(chunk);
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}

/** Whoever uploaded a file chose its name, which must not lead out of the folder or upset a file system. */
function safeName(name: string): string {
  return name.replace(/[^\p{L}\p{N}._ -]+/gu, "_").slice(-100);
}

async function introduction({ db, now }: Scope, { email }: Person, copy: Copy): Promise<string> {
  const { schoolName, timeZone } = await readSettings(db);
  const paragraphs = [
    t`What ${schoolName} held about ${email} on ${formatInstant(now, timeZone)}.`,
    t`Each file in data/ is JSON, and opens in any text editor. Times are in UTC, and amounts in cents. A subject on which nothing is held has no file.`,
    t`files/ has the uploads. Each name starts as its id in data/files.json does.`,
    t`Left out are passwords and other secrets, the assessments' answer keys, the text of mail, interviewers' private notes, and other people's data.`,
    copy !== "school"
      ? t`Interviewers' ratings and comments, inquiries that were not passed on, and staff notes on admissions and enrollments are given in confidence. To see them, write to the school.`
      : t`This is the school's copy. It has what the person's own download leaves out: interviewers' ratings and comments, inquiries that were not passed on, and staff notes on admissions and enrollments. Read those before you hand it over. Self-identification answers are only in their own download.`,
    ...(copy === "sealed"
      ? [
          t`Your self-identification answers are left out too, because staff have had a hand in where your mail goes. The school can tell you what they are.`,
        ]
      : []),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

/** The rows are read now, in the caller's transaction. The files are read as the archive is sent. */
export async function archiveOf(scope: Scope, person: Person, copy: Copy): Promise<Download> {
  const entries: Entry[] = [{ path: "README.txt", text: await introduction(scope, person, copy) }];
  for (const rule of personalTables(scope)) {
    if (!("file" in rule.download)) continue;
    const rows = await readForDownload(scope, rule, person, copy);
    if (rows.length > 0)
      entries.push({ path: `data/${rule.download.file}.json`, text: `${JSON.stringify(rows, null, 2)}\n` });
  }
  for (const { id, name } of await scope.db
    .select()
    .from(files)
    .where(ownFiles(person, scope, copy))) {
    entries.push({ path: `files/${id.slice(0, 8)} ${safeName(name)}`, open: () => scope.services.storage.read(id) });
  }
  return {
    headers: {
      "content-type": "application/zip",
      "content-disposition": contentDisposition("personal-data.zip"),
      "cache-control": "no-store",
    },
    body: ReadableStream.from(zipped(entries)) as Download["body"],
  };
}
