// Numbers, angles and points. A pose is `{x, y, heading}`, with its heading anticlockwise from +x.

export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const mix = (from, to, share) => from + (to - from) * share;

/** The same direction, between -π and π. */
export const wrap = (angle) => Math.atan2(Math.sin(angle), Math.cos(angle));

export const apart = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** The point so far to the `left` of a pose, and so far `ahead` of it. */
export function across({ x, y, heading }, left, ahead = 0) {
  const cos = Math.cos(heading);
  const sin = Math.sin(heading);
  return { x: x - left * sin + ahead * cos, y: y + left * cos + ahead * sin };
}

/** How far a point is ahead of a pose, and to its left. */
export function seenFrom(pose, { x, y }) {
  const cos = Math.cos(pose.heading);
  const sin = Math.sin(pose.heading);
  const [east, north] = [x - pose.x, y - pose.y];
  return { ahead: east * cos + north * sin, left: north * cos - east * sin };
}
