/** Each seat's row with its `seat`, in the order of their `position`. */
export const ranked = (rows) =>
  rows.map((row, seat) => ({ ...row, seat })).sort((a, b) => a.position - b.position);

/** A seat may have several markers, as a team does. Its first has the name and the camera. */
export const firstOfEach = (markers) =>
  markers.filter(({ seat }, at) => markers.findIndex((other) => other.seat === seat) === at);
