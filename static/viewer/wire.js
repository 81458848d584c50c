// Decodes the server's messages. competitions/matches/live/wire.py writes the binary ones.

const KINDS = { 1: "presentation", 2: "frames", 3: "end", 4: "events" };
const HEADER_BYTES = 17;

export async function decode(data) {
  if (typeof data === "string") return JSON.parse(data);
  const header = new DataView(data);
  const message = {
    type: KINDS[header.getUint8(0)],
    first: header.getUint32(1, true),
    count: header.getUint32(5, true),
    airsAt: header.getFloat64(9, true),
  };
  if (message.type === "end") return message;
  const packed = new Response(new Uint8Array(data, HEADER_BYTES)).body;
  const body = new Response(packed.pipeThrough(new DecompressionStream("deflate")));
  if (message.type !== "frames") return { ...message, [message.type]: await body.json() };
  return { ...message, planes: new Uint8Array(await body.arrayBuffer()) };
}

/** Undoes simulation/packing.py. Values come by channel, then by row, then by tick. */
export function unpack(planes, ticks, rows, channels) {
  const size = channels.length * rows * ticks;
  if (planes.length !== 4 * size) throw new Error("A run of frames has the wrong length.");
  const values = new Int32Array(size);
  let at = 0;
  for (const { smooth } of channels) {
    for (let row = 0; row < rows; row++) {
      let change = 0;
      let value = 0;
      for (let tick = 0; tick < ticks; tick++, at++) {
        const zigzag =
          planes[at] |
          (planes[size + at] << 8) |
          (planes[2 * size + at] << 16) |
          (planes[3 * size + at] << 24);
        const difference = (zigzag >>> 1) ^ -(zigzag & 1);
        change = smooth ? (change + difference) | 0 : difference;
        value = (value + change) | 0;
        values[at] = value;
      }
    }
  }
  return values;
}
