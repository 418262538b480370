import { adminOnly, type Row } from "./cast";

export const DOCTOR_ROWS: Record<string, Row> = { "doctor.checkHealth": adminOnly() };
