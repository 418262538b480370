import { searchSchool } from "~/features/search/server/search";

export const searchRouter = { search: { searchSchool } };
