// Every person, company and university made from these lists is fictitious.

const list = (items: string): string[] => items.split(", ");

export const FIRST_NAMES: string[] = list(
  "Amara, Theo, Inès, Malik, Yuna, Rafael, Priya, Owen, Zainab, Mateo, Hana, Desmond, Leila, Anders, Camila, Kofi, " +
    "Noor, Elias, Mei, Tobias, Imani, Luca, Sana, Gideon, Marisol, Jun, Odette, Ravi, Thandi, Callum, Alma, Idris, " +
    "Freya, Emeka, Paloma, Nikhil, Zoë",
);

export const LAST_NAMES: string[] = list(
  "Okafor, Lindqvist, Núñez, Haddad, Park, Moreau, Raman, Whitlock, Abara, Salcedo, Kimura, Boateng, Farrow, Novak, " +
    "D'Arcy, Tran, Delacroix, Mbeki, Castellan, Iyer, Brandt, Quiroga, Ashby, Rahimi, Osei, Varga, Pellerin, Zhou, " +
    "Marchetti, Tolliver, Sandoval",
);

export const CITIES: string[] = list(
  "Columbus; Ohio, Austin; Texas, Raleigh; North Carolina, Denver; Colorado, Atlanta; Georgia, Chicago; Illinois, " +
    "Brooklyn; New York, Tacoma; Washington, Phoenix; Arizona, Detroit; Michigan",
).map((place) => place.replace(";", ","));

export const PARTNER_UNIVERSITY = "Harbor State University";

export const COLLEGES: string[] = [
  PARTNER_UNIVERSITY,
  ...list("Lakeside College, Northgate Institute, Alder Valley University"),
];

export const DEGREES: string[] = list(
  "Computer Science, Information Systems, Mathematics, Economics, Psychology, Graphic Design, Physics, Criminal Justice",
);

export const SKILLS: Record<string, string[]> = {
  FullStack: list("JavaScript, TypeScript, React.JS, Java, Python, SQL, MongoDB, AWS, Angular.JS, Stripe API, Git"),
  Cyber: list("Python, Linux, Networking, SIEM, Wireshark, AWS, MS Azure, Amazon EC2, Threat modeling, Bash"),
};

export const PAST_JOBS: { title: string; company: string; accomplishments: string[] }[] = [
  {
    title: "Help Desk Technician",
    company: "Pinecrest School District",
    accomplishments: [
      "Closed about 40 tickets a week across six schools",
      "Scripted laptop set-up, from two hours to twenty minutes",
    ],
  },
  {
    title: "Shift Supervisor",
    company: "Juniper Street Coffee",
    accomplishments: [
      "Led a team of seven through the morning rush",
      "Built the ordering sheet that halved wasted stock",
    ],
  },
  {
    title: "Research Assistant",
    company: "Tidewater Ecology Lab",
    accomplishments: ["Cleaned and merged ten years of survey data", "Automated the lab's weekly charts in Python"],
  },
  {
    title: "Logistics Coordinator",
    company: "Redfern Freight",
    accomplishments: ["Scheduled 60 deliveries a day", "Trained four colleagues on the new tracking system"],
  },
  {
    title: "Math Tutor",
    company: "Bright Path Tutoring",
    accomplishments: ["Taught algebra to 15 students a term", "Made a practice site that the other tutors adopted"],
  },
];

export const FEEDBACK_COMMENTS: string[] = [
  "Talked through the trade-offs before writing any code, and asked good questions.",
  "Solid on the fundamentals. Would like to see more on testing.",
  "Explained the capstone project clearly, including what went wrong.",
];
