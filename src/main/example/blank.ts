import { removeAssessment } from "~/features/assessments/server/revising";
import { assessments, programmeAssessments } from "~/features/assessments/server/tables";
import { showPartsWithRecords } from "~/features/school/server/parts";
import { removeIfUnused } from "~/features/school/server/programme-editing";
import { programmes } from "~/features/school/server/tables";
import { sitePages } from "~/features/site/server/tables";
import type { Lists } from "~/platform/choices";
import type { SiteNavigation } from "~/platform/navigation";
import { PARTS } from "~/platform/parts";
import type { TransactionScope } from "~/platform/server/context";
import { updateRow } from "~/platform/server/database/rows";
import { lockForEdit } from "~/platform/server/edits";
import { saveSettings } from "~/platform/server/settings";
import { addPages } from "./install";
import { choicesFrom, DEGREE_LEVELS, DISABILITY_STATUSES, VETERAN_STATUSES } from "./lists";
import type { ShippedPage } from "./page-parts";
import { ARTICLES, HELP_LINKS, itemsOf, LOGOS, linksOf, QUOTES } from "./page-parts";

// What a school has that starts blank. Its pages promise nothing in the school's name.

export const BLANK_LISTS: Lists = {
  sources: choicesFrom({
    Referral: "A friend or relative",
    Organization: "An agency or organization",
    Search: "A web search",
    Social: "Social media",
    Event: "An event or flyer",
    Other: "Other",
  }),
  degreeLevels: choicesFrom({
    HighSchool: "High school diploma or equivalent",
    Certificate: "Certificate",
    ...DEGREE_LEVELS,
  }),
  // The United States' federal standard of 2024, SPD 15.
  ethnicity: {
    question: "What is your race and/or ethnicity? Select all that apply.",
    multiple: true,
    ...choicesFrom({
      AmericanIndian: "American Indian or Alaska Native",
      Asian: "Asian",
      Black: "Black or African American",
      Hispanic: "Hispanic or Latino",
      MiddleEasternNorthAfrican: "Middle Eastern or North African",
      NativeHawaiianPacificIslander: "Native Hawaiian or Pacific Islander",
      White: "White",
    }),
  },
  gender: choicesFrom({ female: "Woman", male: "Man", nonBinary: "Non-binary", another: "Another gender" }),
  veteran: VETERAN_STATUSES,
  disabilities: DISABILITY_STATUSES,
};

const APPLY = { to: "/apply", label: "Apply Now" };

export const BLANK_PAGES: ShippedPage[] = [
  {
    path: "/",
    title: "Home",
    description: "See what you can learn at {school}, and apply.",
    sections: [
      {
        type: "hero",
        title: "Learn for work at *{school}*",
        lead: "See what we teach, and apply from your phone.",
        drawing: "compass",
        buttons: [APPLY, { to: "#contactUs", label: "Ask a question" }],
      },
      LOGOS,
      { type: "programmes", anchor: "programs", tone: "band", title: "Our programs", variant: true },
      {
        type: "steps",
        title: "Getting started",
        items: itemsOf({
          Choose: "Read about each program, its dates and what it costs.",
          "Fill in the form": "You can stop, and finish it later on any device.",
          "Hear from us": "We write to you in {days}.",
        }),
      },
      { ...QUOTES, kicker: undefined, title: "What people say" },
      { ...ARTICLES, kicker: undefined, title: "News" },
      { type: "contact", title: "Write to us" },
    ],
  },
  {
    path: "/employers",
    title: "For employers",
    description: "Meet the people who train at {school}.",
    sections: [
      {
        type: "hero",
        kicker: "For employers",
        title: "Meet the people *we train*",
        lead: "With an account, you can read the profiles of those who are looking for work, and ask to interview them.",
        drawing: "profile",
        buttons: linksOf({ "/register?as=employer": "Create an account" }),
      },
      { type: "programmes", title: "What they study" },
      { type: "contact", partner: "Corporate", title: "Write to us about hiring" },
    ],
  },
];

export const BLANK_NAVIGATION: SiteNavigation = {
  menu: linksOf({ "/employers": "For employers" }),
  button: APPLY,
  footer: [
    { heading: "School", links: [...linksOf({ "/": "Home", "/employers": "For employers" }), APPLY] },
    { heading: "Help", links: HELP_LINKS },
  ],
};

async function removeProgrammes(scope: TransactionScope): Promise<void> {
  const { db } = scope;
  const shipped = await db.select().from(programmes).for("update");
  await db.delete(programmeAssessments);
  for (const { id } of await db.select().from(assessments)) await removeAssessment(scope, id);
  // The site is up before the school is set up, so somebody may have applied, or been imported.
  for (const { id } of shipped)
    if (!(await removeIfUnused(scope, id)))
      await updateRow(db, programmes, id, { archived: true, applicationsOpen: false });
}

export async function startBlank(scope: TransactionScope): Promise<void> {
  await lockForEdit(scope, "settings");
  await removeProgrammes(scope);
  await scope.db.delete(sitePages);
  await addPages(scope, BLANK_PAGES);
  await saveSettings(scope.db, {
    lists: BLANK_LISTS,
    navigation: BLANK_NAVIGATION,
    feeCents: 0,
    unusedParts: [...PARTS],
  });
  await showPartsWithRecords(scope);
}
