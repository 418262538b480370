import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import { DEMO_ACCOUNTS } from "~/features/accounts/demo-accounts";
import type { Project } from "~/features/candidates/schemas";
import type { Candidate } from "~/features/candidates/server/access";
import { fullName } from "~/platform/names";
import type { Upload } from "~/platform/server/files/stored-files";
import type { Story } from "./story";
import { FRAME, filmDrawings } from "./video";

interface Ambitions {
  roles: string[];
  headlines: string[];
  projects: Record<string, string>;
}

const FULL_STACK: Ambitions = {
  roles: ["Full-Stack Developer", "Front-End Developer", "Back-End Developer"],
  headlines: [
    "I build small, dependable web apps for people with no time to learn them",
    "Career changer who writes the tests first and the documentation second",
    "Happiest turning a messy spreadsheet into a tool that a team relies on",
  ],
  projects: {
    "Shift Swap": "Lets hourly staff trade shifts, with a manager's approval. I built the API and its tests.",
    "Pantry Ledger": "Tracks a food bank's stock and warns before anything expires. Works offline on a phone.",
    "Bus Stop Board": "Shows live departures in large type. I made it usable with a screen reader.",
  },
};

const CYBER: Ambitions = {
  roles: ["Cybersecurity Analyst", "Vulnerability Analyst", "Penetration Tester"],
  headlines: [
    "Calm under pressure, and curious about every odd line in a log",
    "I explain security risks in words that a busy manager will act on",
    "Career changer with a home lab and a habit of writing things down",
  ],
  projects: {
    "Home Lab Watch": "Collects logs from six machines and alerts on repeated failed logins.",
    "Clinic Risk Review": "A risk register and a 90-day plan for a fictitious dental clinic.",
    "Phishing Drill Kit": "Templates and a scoring sheet for a small office's awareness training.",
  },
};

/** Each is a title and a line under it. */
type Cards = [string, string][];

async function writeSlides(cards: Cards): Promise<Upload> {
  const pdf = new PdfDocument({ autoFirstPage: false, size: [FRAME.width, FRAME.height], margin: 80 });
  for (const [title, line] of cards) {
    pdf.addPage().rect(0, 0, 24, FRAME.height).fill("#f08a4b");
    pdf.font("Times-Bold").fontSize(56).fillColor("#0b5d5b").text(title, 90, 190).moveDown(0.3);
    pdf.font("Helvetica").fontSize(26).fillColor("#17292b").text(line);
  }
  pdf.end();
  return { name: "Projects.pdf", contentType: "application/pdf", bytes: await buffer(pdf) };
}

async function filmCards(cards: Cards): Promise<Upload> {
  const drawings = cards.map(
    ([title, line], index) => `<svg xmlns="http://www.w3.org/2000/svg" width="${FRAME.width}" height="${FRAME.height}">
      <rect width="100%" height="100%" fill="#0b5d5b"/><circle cx="${840 - index * 90}" cy="110" r="56" fill="#f08a4b"/>
      <text x="80" y="260" font-family="serif" font-size="60" font-weight="bold" fill="#fff">${title}</text>
      <text x="80" y="320" font-family="sans-serif" font-size="28" fill="#cfe6e2">${line}</text></svg>`,
  );
  return { name: "video.webm", contentType: "video/webm", bytes: await filmDrawings(drawings, 2) };
}

/** What those who reached the employers' list wrote of themselves. Only the student who can sign in has a video. */
export async function inventProfile(
  { person, programme, draft }: Story,
  addFile: (upload: Upload) => Promise<string>,
): Promise<Partial<Candidate>> {
  if (!draft.lives.steps.some(({ candidateId, stage }) => candidateId === person.id && stage === "available"))
    return {};
  const { roles, headlines, projects: all } = programme.course === "Cyber" ? CYBER : FULL_STACK;
  const [one, another] = [person.first.length % 3, person.last.length % 3];
  const projects: Project[] = Object.entries(all)
    .filter((_, index) => index !== one)
    .map(([name, description]) => ({
      name,
      description,
      url: `https://example.com/${name.toLowerCase().replaceAll(" ", "-")}`,
    }));
  const written = { headline: headlines[one], desiredRole: roles[another], projects };
  if (person.email !== DEMO_ACCOUNTS.student) return written;
  const opening: Cards[number] = [fullName(person), "A fictitious introduction, made for the demo school"];
  const slides: Cards = projects.map(({ name, description = "" }) => [name, description]);
  const film: Cards = [opening, ["What I work with", person.skills.join(", ")], ["Thank you", "I would love to talk."]];
  return {
    ...written,
    welcomedAt: draft.now,
    presentationFileId: await addFile(await writeSlides([opening, ...slides])),
    videoFileId: await addFile(await filmCards(film)),
  };
}
