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
} as const;

export type Position = keyof typeof INTERNSHIPS;

export const POSITIONS = Object.keys(INTERNSHIPS) as Position[];
