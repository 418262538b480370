import type { ShippedPage } from "./page-parts";
export const INTERNSHIPS = {
  Growth_strategy_Virtual_Internship: {
    name: "Growth and Strategy Virtual Internship",
    path: "/Growth-Strategy-Virtual-Internship",
    hours: "5 to 9 hours per week",
    summary: "Help more people find the school, and more employers find its graduates.",
    work: [
      "Research companies and universities that could become partners",
      "Plan and write campaigns, then measure which ones bring applications",
      "Talk to applicants, and turn what you hear into recommendations",
    ],
    fit: [
      "You write clearly and enjoy asking why",
      "You are at home in a spreadsheet",
      "You can plan your own week and say early when something slips",
    ],
  },
  Full_Stack_Development_Virtual_Internship: {
    name: "Full-Stack Development Virtual Internship",
    path: "/Full_Stack_Development_Virtual_Internship",
    hours: "20 hours per week",
    summary: "Build and improve the tools that students, instructors and employers use every day.",
    work: [
      "Take small features from a sketch to production, front end and back end",
      "Write tests, and give and receive code reviews",
      "Track down bugs that real users report",
    ],
    fit: [
      "You have built something in JavaScript, for a class or for yourself",
      "You know your way around Git",
      "You would rather ask a question than stay stuck",
    ],
  },
};

export const CAREERS: ShippedPage[] = [
  {
    path: "/careers",
    title: "Careers",
    description: "Join our team as a virtual intern.",
    sections: [
      {
        type: "hero",
        kicker: "Careers",
        title: "Join Our Team",
        lead: "Help other people into their first job while you get a start on yours. Interns at {school} work remotely, on things that get used.",
        drawing: "work",
        buttons: [{ to: "#positions", label: "See the positions" }],
      },
      {
        type: "cards",
        anchor: "positions",
        tone: "band",
        title: "Open positions",
        items: Object.values(INTERNSHIPS).map(({ path, name, hours, summary }) => ({
          kicker: `Remote · ${hours}`,
          title: name,
          text: summary,
          link: { to: path, label: "Apply Today" },
        })),
      },
    ],
  },
  ...Object.entries(INTERNSHIPS).map(
    ([position, { path, name, hours, summary, work, fit }]): ShippedPage => ({
      path,
      hiddenWith: "/careers",
      title: name,
      description: summary,
      sections: [
        { type: "hero", kicker: `Careers · Remote · ${hours}`, title: name, lead: summary },
        {
          type: "internship",
          position,
          title: "What you will do",
          items: [
            ...work.map((title) => ({ title })),
            ...fit.map((title) => ({ title, group: "You may be a good fit if" })),
          ],
        },
      ],
    }),
  ),
];
