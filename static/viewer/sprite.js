// A small picture that is painted once and copied many times.

// One for all, as making a context costs more than most paintings.
const easel = new OffscreenCanvas(1, 1).getContext("2d");
let fontsLoaded = 0;
document.fonts.addEventListener("loadingdone", () => fontsLoaded++);

export class Sprite {
  #image = null;
  #key;
  #size;
  #fonts;

  /**
   * An image of `width` by `height` units, with so many `pixels` to a unit. `paint(ctx)` is called
   * again only when those or `key` change, or a font arrives. Only the latest image is kept.
   */
  image({ width, height, pixels, key }, paint) {
    const size = [width, height, pixels];
    const isKept = key === this.#key && fontsLoaded === this.#fonts;
    if (isKept && size.every((it, at) => it === this.#size[at])) return this.#image;
    const { canvas } = easel;
    [canvas.width, canvas.height] = [Math.ceil(width * pixels), Math.ceil(height * pixels)];
    easel.reset();
    easel.scale(pixels, pixels);
    paint(easel);
    this.#image?.close();
    this.#image = canvas.transferToImageBitmap();
    this.#key = key;
    this.#size = size;
    this.#fonts = fontsLoaded;
    return this.#image;
  }

  /** Copies it pixel for pixel, to stay sharp. The context may be scaled, and no more. */
  stamp(ctx, x, y, size, paint) {
    const image = this.image(size, paint);
    const { pixels } = size;
    const snap = (value) => Math.round(value * pixels) / pixels;
    ctx.drawImage(image, snap(x), snap(y), image.width / pixels, image.height / pixels);
  }
}
