export const SHARE_IMAGE = { path: "/api/v1/site/share-image", width: 1200, height: 630 } as const;
