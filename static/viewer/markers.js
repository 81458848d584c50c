/** A seat may have several markers, as a team does. Its first has the name and the camera. */
export const firstOfEach = (markers) =>
  markers.filter(({ seat }, at) => markers.findIndex((other) => other.seat === seat) === at);
