export const POSITIONS = ["Full-Stack", "Cybersecurity"] as const;

export const TIMELINES = ["Immediately", "4 Weeks", "8 Weeks", "12 Weeks"] as const;
