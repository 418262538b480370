import { strFromU8, unzipSync } from "fflate";
import { MAX_LINKS } from "~/features/admissions/form";
import { readResume } from "~/features/admissions/resume-facts";
import { MAX_BACKGROUND_ENTRIES } from "~/features/candidates/background-labels";
import { backgroundPrefill } from "~/features/candidates/ui/background-fields";
import type { Choice } from "~/platform/choices";
import { MEGABYTE } from "~/platform/limits";
import type { Prefill } from "~/ui/forms/entries";
import { openPdf } from "~/ui/open-pdf";

// A resume is read in the browser, so it costs the applicant no second upload, and the server nothing.

const MOST_PAGES = 4;

const MOST_XML_BYTES = 2 * MEGABYTE;

async function pdfText(data: ArrayBuffer): Promise<string> {
  const pdf = await openPdf({ data });
  let text = "";
  for (let number = 1; number <= Math.min(pdf.numPages, MOST_PAGES); number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent();
    let before: { end: number; line: number } | undefined;
    for (const item of items) {
      if (!("str" in item) || !item.str.trim()) continue;
      const [left, line] = item.transform.slice(4);
      const gap =
        before && Math.abs(before.line - line) < item.height / 2 ? (left - before.end) / item.height : undefined;
      // A wide gap parts the columns of one line, as a tab does.
      text += `${gap === undefined ? "\n" : gap > 1.5 ? "\t" : gap > 0.1 ? " " : ""}${item.str}`;
      before = { end: left + item.width, line };
    }
  }
  await pdf.destroy();
  return text;
}

function wordText(bytes: Uint8Array): string {
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }) => /^word\/(document|header\d)\.xml$/.test(name) && originalSize <= MOST_XML_BYTES,
  });
  // The header has the name and contact details, and comes first.
  const documents = Object.entries(parts)
    .sort(([a], [b]) => b.localeCompare(a))
    .map(([, xml]) => new DOMParser().parseFromString(strFromU8(xml), "text/xml"));
  const MARKS: Record<string, string> = { tab: "\t", br: "\n", numPr: "• " };
  const lineOf = (paragraph: Element): string =>
    [...paragraph.querySelectorAll("numPr, r > t, r > tab, r > br")]
      .map((part) => MARKS[part.localName] ?? part.textContent)
      .join("");
  return documents.flatMap((xml) => [...xml.querySelectorAll("p")].map(lineOf)).join("\n");
}

/** As the first values of the form's inputs. Empty for a file that cannot be read, such as a scan. */
export async function prefillFromResume(file: File, degreeLevels: Choice[]): Promise<Prefill> {
  const data = await file.arrayBuffer();
  const isArchive = strFromU8(new Uint8Array(data.slice(0, 2))) === "PK";
  const text = await (async () => (isArchive ? wordText(new Uint8Array(data)) : pdfText(data)))().catch(() => "");
  const { phone, links, education, experience } = readResume(text, degreeLevels);
  return {
    ...(phone && { phone }),
    ...Object.fromEntries(links.slice(0, MAX_LINKS).map((link, index) => [`links[${index}]`, link])),
    ...backgroundPrefill({
      education: education.slice(0, MAX_BACKGROUND_ENTRIES),
      experience: experience.slice(0, MAX_BACKGROUND_ENTRIES),
    }),
  };
}
