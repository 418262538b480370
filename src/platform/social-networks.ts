/** @english */
export const SOCIAL_NETWORKS = {
  linkedin: "LinkedIn",
  instagram: "Instagram",
  facebook: "Facebook",
  x: "X",
  youtube: "YouTube",
} as const;

export type SocialNetwork = keyof typeof SOCIAL_NETWORKS;
