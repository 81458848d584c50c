// What the channels of a race's frames mean. docs/reference/replays.md lists them.

export const RACING = 0;
export const FINISHED = 1;
export const BRAKING = 1;
export const SLIDING = 2;
export const CONTACT = 4;
export const OFF_ROAD = 8;

export const isOut = ({ state }) => state !== RACING && state !== FINISHED;
