/** The shortest end of a project's path that no other has: "shop", or "live/shop" beside "staging/shop". */
export function projectName(project: string, all: readonly string[]): string {
  const end = (path: string, count: number): string => path.split(/[\\/]/).slice(-count).join('/');
  const others = all.filter((other) => other !== project);
  const parts = project.split(/[\\/]/).length;
  let count = 1;
  while (count < parts && others.some((other) => end(other, count) === end(project, count))) count++;
  return end(project, count);
}
