/** The most that PostgreSQL's `integer` holds. */
export const MAX_MOODLE_ID = 2_147_483_647;
