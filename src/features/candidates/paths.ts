/** The admin's page of one person. */
export const recordPath = (id: string): string => `/admin/candidates/${id}`;
