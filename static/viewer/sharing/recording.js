// Encodes a stretch of a replay frame by frame, so a slow machine takes longer but drops nothing.

import { HEIGHT, WIDTH } from "./filming.js";

const FRAMES_PER_S = 30;
const FRAME_US = 1e6 / FRAMES_PER_S;
const VIDEO = { width: WIDTH, height: HEIGHT, frameRate: FRAMES_PER_S };
const LONGEST_QUEUE = 4;

/** Gives a Blob. `start` and `end` are in seconds, and `signal` cancels. */
export async function record(filming, { start, end, signal, onProgress }) {
  const count = Math.round((end - start) * FRAMES_PER_S);
  const codec = await supportedCodec();
  const encoder = await (codec ? mp4Encoder(codec) : webmEncoder());
  try {
    for (let index = 0; index < count; index++) {
      signal.throwIfAborted();
      await filming.shoot(start + index / FRAMES_PER_S);
      signal.throwIfAborted();
      await encoder.add(filming.canvas, index);
      onProgress((index + 1) / count);
    }
    const video = await encoder.finish();
    signal.throwIfAborted();
    return video;
  } finally {
    encoder.close?.();
    filming.cut();
  }
}

// H.264 comes first, since slides and phones play it.
const CODECS = { avc: "avc1.42001f", vp9: "vp09.00.31.08" };
const KEY_FRAME_EVERY = 2 * FRAMES_PER_S;

async function supportedCodec() {
  if (!("VideoEncoder" in window)) return null;
  for (const [name, codec] of Object.entries(CODECS)) {
    const settings = { codec, width: WIDTH, height: HEIGHT, bitrate: 5e6, framerate: FRAMES_PER_S };
    if ((await VideoEncoder.isConfigSupported(settings)).supported) return { name, settings };
  }
  return null;
}

async function mp4Encoder({ name, settings }) {
  const { ArrayBufferTarget, Muxer } = await import("../../vendor/mp4-muxer/mp4-muxer-5.2.2.js");
  const target = new ArrayBufferTarget();
  const muxer = new Muxer({ target, video: { codec: name, ...VIDEO }, fastStart: "in-memory" });
  let failure = null;
  const encoder = new VideoEncoder({
    output: (chunk, metadata) => muxer.addVideoChunk(chunk, metadata),
    error: (error) => (failure = error),
  });
  encoder.configure(settings);
  return {
    async add(canvas, index) {
      if (failure) throw failure;
      const frame = new VideoFrame(canvas, { timestamp: index * FRAME_US, duration: FRAME_US });
      encoder.encode(frame, { keyFrame: index % KEY_FRAME_EVERY === 0 });
      frame.close();
      while (encoder.encodeQueueSize > LONGEST_QUEUE) await new Promise(requestAnimationFrame);
    },
    async finish() {
      await encoder.flush();
      muxer.finalize();
      return new Blob([target.buffer], { type: "video/mp4" });
    },
    close: () => encoder.state !== "closed" && encoder.close(),
  };
}

const WEBP_QUALITY = 0.8;
const WEBP_COLOURS = {
  primaries: "bt709",
  transfer: "bt709",
  matrix: "smpte170m",
  fullRange: false,
};

/** Browsers keep WebCodecs from a site on plain HTTP. But a WebP picture is a VP8 key frame. */
async function webmEncoder() {
  const { ArrayBufferTarget, Muxer } = await import("../../vendor/webm-muxer/webm-muxer-5.1.4.js");
  const target = new ArrayBufferTarget();
  const muxer = new Muxer({ target, video: { codec: "V_VP8", ...VIDEO } });
  const queue = [];
  let count = 0;
  let frame;
  const write = () => {
    const metadata = count ? undefined : { decoderConfig: { colorSpace: WEBP_COLOURS } };
    muxer.addVideoChunkRaw(frame, "key", Math.round(count++ * FRAME_US), metadata);
  };
  async function drain(length) {
    while (queue.length > length) {
      frame = await keyFrameOf(await queue.shift());
      write();
    }
  }
  return {
    add(canvas) {
      queue.push(new Promise((resolve) => canvas.toBlob(resolve, "image/webp", WEBP_QUALITY)));
      return drain(LONGEST_QUEUE);
    },
    async finish() {
      await drain(0);
      write(); // once more, since the file ends where its last frame begins
      muxer.finalize();
      return new Blob([target.buffer], { type: "video/webm" });
    },
  };
}

/** After 12 bytes, a WebP file is chunks: a name, a length, and data padded to an even length. */
async function keyFrameOf(picture) {
  if (picture.type !== "image/webp")
    throw new Error("this browser cannot encode video here. Record it from the offline page.");
  const file = await picture.arrayBuffer();
  for (let at = 12; ; ) {
    const length = new DataView(file).getUint32(at + 4, true);
    const name = new TextDecoder().decode(file.slice(at, at + 4));
    if (name === "VP8 ") return new Uint8Array(file, at + 8, length);
    at += 8 + length + (length % 2);
  }
}
