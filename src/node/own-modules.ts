/** Imports the running copy of a module. The command's bundle holds its own copies, and so replaces this file. */
export const importOwn = (specifier: string): Promise<Record<string, unknown>> => import(specifier);
