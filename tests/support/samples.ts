import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import PdfDocument from "pdfkit";
import sharp from "sharp";
import { FRAME, filmDrawings } from "~/main/demo/video";

export function samplePdf(...pages: string[]) {
  const pdf = new PdfDocument({ autoFirstPage: false });
  for (const text of pages) pdf.addPage().fontSize(20).text(text);
  pdf.end();
  return buffer(pdf);
}

/** As a phone stores a portrait: on its side, with a tag that says so. */
export function sidewaysPhoto() {
  return sharp({ create: { width: 400, height: 300, channels: 3, background: "#c68a5e" } })
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer();
}

/** Made for these tests: 128 × 64, red on the left and blue on the right, and marked to be turned clockwise. */
export const sidewaysHeic = () => readFileSync(join(import.meta.dirname, "sideways.heic"));

/** Six seconds of WebM. */
export function sampleVideo() {
  const drawing = (fill: string) =>
    `<svg xmlns="http://www.w3.org/2000/svg" width="${FRAME.width}" height="${FRAME.height}"><circle r="300" fill="${fill}"/></svg>`;
  return filmDrawings(["red", "green", "blue"].map(drawing), 2);
}

export const PASSWORD = "Steady-Ledge-41";

export const passwordPair = (password = PASSWORD) => ({ password, confirmPassword: password });

export function formOf(fields: Record<string, string | File | undefined>) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.set(name, value);
  return form;
}

export function registrationRequest(email: string, changes = {}) {
  const person = { first: "Ilse", last: "Marsh", email, title: "CTO", linkedin: "linkedin.com/in/made-up-ilse-42" };
  return { ...person, role: "employer", organizationName: "Marsh & Co", ...changes };
}

export function contactRequest(email: string, changes = {}) {
  return {
    firstName: "Inès",
    lastName: "Núñez",
    email,
    whoAreYou: "Student",
    message: "When do you start?",
    ...changes,
  };
}

export async function internshipForm(email: string, changes = {}) {
  const resume = new File([await samplePdf(`Resume of ${email}`)], "resume.pdf");
  return formOf({
    first: "Sam",
    last: "Okoro",
    email,
    position: "Growth_strategy_Virtual_Internship",
    resume,
    ...changes,
  });
}

export async function imageForm(use = "logo") {
  return formOf({ use, file: new File([await sidewaysPhoto()], "picture.jpg") });
}

export async function applicationForm(email: string, changes: Record<string, string | File | undefined> = {}) {
  const fields = {
    first: "Sam",
    last: "Okoro",
    email,
    course: "FullStack",
    relocate: "willingState",
    ethnicity: "TwoOrMore",
    gender: "preferNot",
    veteran: "veteran",
    disabilities: "notDisabled",
    "education[0][institution]": "Lakeside College",
    "education[0][degreeLevel]": "Bachelors",
    "education[0][degree]": "History",
    "education[0][start]": "2019-09-01",
    "experience[0][title]": "Barista",
    "experience[0][company]": "Juniper Street Coffee",
    "experience[0][start]": "2023-06-01",
    hearAbout: "Other",
    seeksWork: "yes",
    resume: new File([await samplePdf(`Resume of ${email}`)], "resume.pdf"),
    photo: new File([await sidewaysPhoto()], "me.jpg"),
    showToEmployers: "true",
    acceptTerms: "true",
    ...changes,
  };
  return formOf(fields);
}

export function attemptRequest(email: string, changes = {}) {
  return { first: "Sam", last: "Okoro", email, course: "FullStack", track: "bootcamp", acceptTerms: true, ...changes };
}

export function inquiryRequest(candidateId: string, changes = {}) {
  const hours = { weekdays: [1, 2, 3, 4, 5], startHour: 9, endHour: 12, timeZone: "America/New_York" };
  return { candidateId, role: "Back-End", durationMinutes: 60, ...hours, ...changes };
}

export function feedbackRequest(changes = {}) {
  const ratings = {
    communicationSkills: 5,
    technicalDepth: 4,
    technicalBreadth: 3,
    problemSolvingSkills: 4,
    fundamentalConcepts: 2,
  };
  return { ...ratings, optionalComments: "Asked sharp questions", finalDecision: "Accepted", ...changes };
}

export function cohortRequest(name: string, changes = {}) {
  return { name, course: "FullStack", startsOn: "2031-03-03", endsOn: "2031-04-11", capacity: 20, ...changes };
}

export const eventRequest = (changes = {}) => ({
  kind: "lecture",
  title: "State and effects",
  date: "2027-03-02",
  startTime: "09:00",
  endTime: "10:30",
  ...changes,
});

export const programmeRequest = (changes = {}) => ({
  code: "Data",
  name: "Data Analytics",
  graduateTitle: "Data Analyst",
  summary: "Turn tables into decisions.",
  weeks: 8,
  hoursPerWeek: 25,
  priceCents: 250_000,
  skills: ["SQL", "Python", "Statistics", "Dashboards", "Storytelling"],
  ...changes,
});
