/** A rating up to this is a low one. */
export const LOW_RATING = 2;
