// Encodes a stretch of a replay. WebCodecs gives every frame its exact time, but browsers keep it
// from sites served over plain HTTP. There, MediaRecorder films the stretch in real time.

import { HEIGHT, WIDTH } from "./filming.js";

const FRAMES_PER_S = 30;
const KEY_FRAME_EVERY = 2 * FRAMES_PER_S;
const BITS_PER_S = 5e6;
const LONGEST_QUEUE = 4;
// H.264 comes first, since slides and phones play it.
const CODECS = { avc: "avc1.42001f", vp9: "vp09.00.31.08" };
const RECORDER_TYPES = ["video/mp4;codecs=avc1", "video/webm", "video/mp4"];

export const canRecord = "VideoEncoder" in window || "MediaRecorder" in window;

/** Gives a Blob. `take` has `start` and `end` in seconds, an abort `signal` and `onProgress`. */
export async function record(filming, take) {
  const shoot = async (seconds) => {
    take.signal.throwIfAborted();
    await filming.shoot(take.start + seconds);
    take.signal.throwIfAborted();
    take.onProgress(seconds / (take.end - take.start));
  };
  try {
    const codec = await supportedCodec();
    await shoot(0);
    const job = { canvas: filming.canvas, seconds: take.end - take.start, shoot };
    const video = await (codec ? frameByFrame(job, codec) : inRealTime(job));
    take.signal.throwIfAborted();
    return video;
  } finally {
    filming.cut();
  }
}

async function supportedCodec() {
  if (!("VideoEncoder" in window)) return null;
  for (const [name, codec] of Object.entries(CODECS)) {
    const settings = { codec, width: WIDTH, height: HEIGHT, bitrate: BITS_PER_S, framerate: FRAMES_PER_S };
    if ((await VideoEncoder.isConfigSupported(settings)).supported) return { name, settings };
  }
  return null;
}

async function frameByFrame({ canvas, seconds, shoot }, { name, settings }) {
  const { ArrayBufferTarget, Muxer } = await import("../../vendor/mp4-muxer/mp4-muxer-5.2.2.js");
  const muxer = new Muxer({
    target: new ArrayBufferTarget(),
    video: { codec: name, width: WIDTH, height: HEIGHT, frameRate: FRAMES_PER_S },
    fastStart: "in-memory",
  });
  let failure = null;
  const encoder = new VideoEncoder({
    output: (chunk, metadata) => muxer.addVideoChunk(chunk, metadata),
    error: (error) => (failure = error),
  });
  try {
    encoder.configure(settings);
    const duration = 1e6 / FRAMES_PER_S;
    for (let index = 0; index < Math.round(seconds * FRAMES_PER_S); index++) {
      while (encoder.encodeQueueSize > LONGEST_QUEUE) await shoot((index - 1) / FRAMES_PER_S);
      await shoot(index / FRAMES_PER_S);
      if (failure) throw failure;
      const frame = new VideoFrame(canvas, { timestamp: index * duration, duration });
      encoder.encode(frame, { keyFrame: index % KEY_FRAME_EVERY === 0 });
      frame.close();
    }
    await encoder.flush();
  } finally {
    if (encoder.state !== "closed") encoder.close();
  }
  muxer.finalize();
  return new Blob([muxer.target.buffer], { type: "video/mp4" });
}

async function inRealTime({ canvas, seconds, shoot }) {
  const stream = canvas.captureStream(FRAMES_PER_S);
  const mimeType = RECORDER_TYPES.find((type) => MediaRecorder.isTypeSupported(type));
  const recorder = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: BITS_PER_S });
  const recorded = new Promise((resolve) => (recorder.ondataavailable = resolve));
  let failure = null;
  recorder.onerror = ({ error }) => (failure = error);
  // A hidden tab paints nothing, which would leave a hole in the clip.
  const watching = new AbortController();
  const onHidden = () => (failure = new Error("the tab was hidden while it was recording."));
  document.addEventListener("visibilitychange", onHidden, { signal: watching.signal });
  try {
    recorder.start();
    const began = performance.now();
    for (let at = 0; at < seconds; at = (performance.now() - began) / 1000) {
      await shoot(at);
      if (failure) throw failure;
    }
  } finally {
    watching.abort();
    recorder.stop();
    for (const track of stream.getTracks()) track.stop();
  }
  return (await recorded).data;
}
