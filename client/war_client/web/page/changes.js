/** Applies what the gateway says has changed in a view. web/changes.py describes the forms. */

/**
 * Returns the new value, and leaves the old one as it is. What has not changed is shared between them.
 * @param {any} old @param {any} change @returns {any}
 */
export function changed(old, change) {
  if (change === null || typeof change !== "object") return change;
  if (Array.isArray(change)) return change.length === 1 ? change[0] : [...old.slice(change[0]), ...change[1]];
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [name, each] of Object.entries(change)) copy[name] = changed(old[name], each);
  return copy;
}
