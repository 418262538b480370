import { checkHealth } from "~/features/doctor/server/examination";

export const doctorRouter = { doctor: { checkHealth } };
