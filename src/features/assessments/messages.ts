export const ALREADY_TAKEN = "You have already taken the exam";
