/** The Census Bureau's four regions, and the territories by ocean. Each entry is a postal code and a name. */
const REGIONS = {
  Northeast:
    "CT Connecticut,ME Maine,MA Massachusetts,NH New Hampshire,NJ New Jersey,NY New York,PA Pennsylvania,RI Rhode Island,VT Vermont",
  Midwest:
    "IL Illinois,IN Indiana,IA Iowa,KS Kansas,MI Michigan,MN Minnesota,MO Missouri,NE Nebraska,ND North Dakota,OH Ohio,SD South Dakota,WI Wisconsin",
  South:
    "AL Alabama,AR Arkansas,DE Delaware,DC District of Columbia,FL Florida,GA Georgia,KY Kentucky,LA Louisiana,MD Maryland,MS Mississippi,NC North Carolina,OK Oklahoma,SC South Carolina,TN Tennessee,TX Texas,VA Virginia,WV West Virginia",
  West: "AK Alaska,AZ Arizona,CA California,CO Colorado,HI Hawaii,ID Idaho,MT Montana,NV Nevada,NM New Mexico,OR Oregon,UT Utah,WA Washington,WY Wyoming",
  Caribbean: "PR Puerto Rico,VI U.S. Virgin Islands",
  Pacific: "AS American Samoa,GU Guam,MP Northern Mariana Islands",
};

const STATES = Object.entries(REGIONS).flatMap(([region, states]) =>
  states.split(",").map((entry) => ({ code: entry.slice(0, 2), state: entry.slice(3), region })),
);

export const LOCATION_SUGGESTIONS: string[] = ["Remote", ...STATES.map(({ state }) => state).sort()];

const fold = (text: string): string =>
  text
    .toLowerCase()
    .replaceAll(".", "")
    .replace(/[^\p{L}]+/gu, " ")
    .trim();

const BY_SPELLING = new Map(STATES.flatMap((entry) => [entry.code, entry.state].map((name) => [fold(name), entry])));

const LONGEST_NAME_WORDS = 3;

interface Place {
  /** Folded, for comparing. Empty when only a state was named. */
  city: string;
  state: string;
  region: string;
}

/** Reads "Ohio", "Columbus, OH" or "Columbus Ohio 43004, USA". The state comes last, so Kansas City can be in Missouri. */
function readPlace(text: string): Place | undefined {
  const words = fold(text)
    .replace(/ (usa?|united states( of america)?)$/, "")
    .split(" ");
  for (let length = LONGEST_NAME_WORDS; length > 0; length--) {
    const entry = BY_SPELLING.get(words.slice(-length).join(" "));
    if (entry) return { city: words.slice(0, -length).join(" "), state: entry.state, region: entry.region };
  }
  return undefined;
}

export function isRemote(location: string): boolean {
  return /\b(remote|anywhere)\b/i.test(location);
}

/** How far a home is from a job. */
export type Distance = "here" | "state" | "region" | "country" | "unknown";

export function distanceBetween(home: string | null, job: string): Distance {
  if (isRemote(job)) return "here";
  if (!home) return "unknown";
  const [from, to] = [readPlace(home), readPlace(job)];
  if (!from || !to) return (from?.city || fold(home)) === (to?.city || fold(job)) ? "here" : "unknown";
  if (from.state === to.state) return !to.city || from.city === to.city ? "here" : "state";
  return from.region === to.region ? "region" : "country";
}
