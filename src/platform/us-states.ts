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

export const US_STATES: Record<"code" | "name" | "region", string>[] = Object.entries(REGIONS).flatMap(
  ([region, states]) => states.split(",").map((entry) => ({ code: entry.slice(0, 2), name: entry.slice(3), region })),
);

export const STATE_SUGGESTIONS: string[] = US_STATES.map(({ name }) => (name === "New York" ? "New York State" : name));
